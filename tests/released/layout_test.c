/* The binary layout of the public structs under soname 1, on 64-bit systems.
 *
 * A program built against any such version runs with every later one only while these hold. Add a
 * line for a new member, and never change a number. A struct that only the library allocates may
 * grow, so it has no size here. */
#include "base/array.h"
#include "support/files.h"
#include "support/test.h"
#include "texsim/api.h"
#include "texsim/calibrate.h"
#include "texsim/check.h"
#include "texsim/codec.h"
#include "texsim/compare_codecs.h"
#include "texsim/demo.h"
#include "texsim/device.h"
#include "texsim/diff.h"
#include "texsim/error.h"
#include "texsim/explain.h"
#include "texsim/fit.h"
#include "texsim/geometry.h"
#include "texsim/import_elden_ring.h"
#include "texsim/import_forza_horizon.h"
#include "texsim/import_gltf.h"
#include "texsim/import_sunset_overdrive.h"
#include "texsim/import_trace.h"
#include "texsim/inspect.h"
#include "texsim/limit.h"
#include "texsim/mod_profile.h"
#include "texsim/monitor.h"
#include "texsim/options.h"
#include "texsim/policy.h"
#include "texsim/records.h"
#include "texsim/repackage.h"
#include "texsim/report.h"
#include "texsim/rings.h"
#include "texsim/scene.h"
#include "texsim/sim.h"
#include "texsim/summary.h"
#include "texsim/survey.h"
#include "texsim/sweep.h"
#include "texsim/text.h"
#include "texsim/trace.h"
#include "texsim/tune.h"
#include "texsim/validate.h"

#define NAME_OF(type) #type
#define TEXT_OF(type) NAME_OF(type)

/* clang-format off */
#define SIZE(bytes) {"the size of " TEXT_OF(T), sizeof(T), bytes}
#define AT(member, bytes) {TEXT_OF(T) "." #member, offsetof(T, member), bytes}

static const struct {
    const char *name;
    size_t actual, released;
} layout[] = {
#define T texsim_error
    SIZE(2072), AT(code, 0), AT(file, 4), AT(line, 1032), AT(offset, 1040), AT(message, 1048),
#undef T
#define T texsim_device
    SIZE(424), AT(name, 0), AT(instant, 64), AT(calibrated, 65), AT(access_latency, 72),
    AT(read_bytes_per_second, 80), AT(reads_at_once, 88), AT(workers, 92),
    AT(decode_bytes_per_second, 96), AT(copy_bytes_per_second, 224),
    AT(total_read_bytes_per_second, 232), AT(upload_bytes_per_second, 240),
    AT(dispatch_latency, 248), AT(queue_depth, 256), AT(reads_timed_on, 260),
#undef T
#define T texsim_vec3
    SIZE(24), AT(x, 0), AT(y, 8), AT(z, 16),
#undef T
#define T texsim_box
    SIZE(48), AT(min, 0), AT(max, 24),
#undef T
#define T texsim_camera
    SIZE(32), AT(position, 0), AT(fov_y, 24),
#undef T
#define T texsim_monitor
    SIZE(96), AT(context, 0), AT(warn, 8), AT(progress, 16), AT(cancelled, 24),
#undef T
#define T texsim_form
    SIZE(56), AT(exists, 0), AT(bytes, 8), AT(stored, 16), AT(codec, 24), AT(file, 32),
    AT(offset, 40), AT(length, 48),
#undef T
#define T texsim_asset
    SIZE(128), AT(name, 0), AT(forms, 8), AT(low_width, 120), AT(pin, 124),
#undef T
#define T texsim_slot
    SIZE(24), AT(asset, 0), AT(texture, 8), AT(span, 16),
#undef T
#define T texsim_model
    SIZE(24), AT(name, 0), AT(slots, 8), AT(slot_count, 16),
#undef T
#define T texsim_draw_param
    SIZE(40), AT(id, 0), AT(border, 8), AT(play, 16), AT(scale, 24), AT(draw_distance, 32),
#undef T
#define T texsim_instance
    SIZE(96), AT(name, 0), AT(model, 8), AT(draw_param, 12), AT(box, 16), AT(origin, 64),
    AT(range, 88),
#undef T
#define T texsim_texture_form
    SIZE(24), AT(width, 0), AT(height, 4), AT(mips, 8), AT(format, 16),
#undef T
#define T texsim_texture
    SIZE(96), AT(asset, 0), AT(name, 8), AT(forms, 16),
#undef T
#define T texsim_landmark
    SIZE(32), AT(name, 0), AT(position, 8),
#undef T
#define T texsim_incomplete
    SIZE(128), AT(stand_ins, 0), AT(missing_models, 8), AT(missing_packages, 16),
    AT(named_packages, 24), AT(unmeasured_forms, 32), AT(ignored_mod_files, 40),
    AT(missing_maps, 48), AT(missing_materials, 56),
#undef T
#define T texsim_placement
    SIZE(48), AT(area, 0), AT(frame, 8), AT(in_world, 16), AT(to_world, 24),
#undef T
#define T texsim_scene
    AT(game, 0), AT(directory, 8), AT(root, 16), AT(placement, 24), AT(assets, 72), AT(models, 80),
    AT(draw_params, 88), AT(instances, 96), AT(asset_count, 104), AT(model_count, 108),
    AT(draw_param_count, 112), AT(instance_count, 116), AT(bounds, 120), AT(incomplete, 168),
    AT(notes, 296), AT(note_count, 304), AT(textures, 312), AT(texture_count, 320),
    AT(draw_params_file, 328), AT(landmarks, 336), AT(landmark_count, 344),
#undef T
#define T texsim_calibration_options
    SIZE(80), AT(threads, 0), AT(cold, 4), AT(seconds, 8),
#undef T
#define T texsim_calibration
    SIZE(576), AT(device, 0), AT(cold, 424), AT(files, 432), AT(failed_files, 440),
    AT(disturbed, 448),
#undef T
#define T texsim_check_setup
    SIZE(208), AT(install, 0), AT(mods, 8), AT(mod_count, 16), AT(maps, 24), AT(map_count, 32),
    AT(budget, 40), AT(card, 48), AT(reserve, 56), AT(stand_in, 64), AT(threads, 68),
    AT(monitor, 72),
#undef T
#define T texsim_check
    SIZE(184), AT(peak_bytes, 0), AT(vanilla_peak_bytes, 8), AT(budget, 16), AT(places, 24),
    AT(places_over_budget, 32), AT(errors, 40), AT(warnings, 48), AT(incomplete, 56),
#undef T
#define T texsim_finding
    SIZE(112), AT(is_error, 0), AT(kind, 8), AT(mod, 16), AT(file, 24), AT(detail, 32), AT(fix, 40),
#undef T
#define T texsim_options
    SIZE(1336), AT(fps, 0), AT(fov, 8), AT(from, 16), AT(to, 24), AT(activation, 32),
    AT(border_scale, 40), AT(budget, 48), AT(linger, 56), AT(clock, 64), AT(speed, 72),
    AT(device, 80), AT(decode, 504), AT(selection, 508), AT(threads, 512), AT(residency, 516),
    AT(start, 520), AT(unswitched, 524), AT(pressure, 528), AT(screen_height, 532),
    AT(tiles_per_frame, 536), AT(modulate, 540), AT(diagonal_check, 544), AT(sharpness, 552),
    AT(given, 560), AT(game_values, 568), AT(policy, 824), AT(alignment, 856), AT(window, 864),
#undef T
#define T texsim_option
    AT(name, 0), AT(value, 8), AT(help, 16), AT(game, 24), AT(modelled, 32), AT(assumed, 33),
#undef T
#define T texsim_option_value
    SIZE(72), AT(text, 0), AT(number, 64),
#undef T
#define T texsim_event
    SIZE(16), AT(kind, 0), AT(step, 4), AT(time, 8),
#undef T
#define T texsim_trace_row
    SIZE(48), AT(time, 0), AT(camera, 8), AT(first_event, 40), AT(event_count, 44),
#undef T
#define T texsim_trace
    AT(path, 0), AT(rows, 8), AT(events, 16), AT(row_count, 24), AT(event_count, 32),
#undef T
#define T texsim_frame
    SIZE(56), AT(time, 0), AT(camera, 8), AT(events, 40), AT(event_count, 48),
#undef T
#define T texsim_codecs_setup
    SIZE(200), AT(scene, 0), AT(trace, 8), AT(options, 16), AT(tried, 24), AT(sample_bytes, 32),
    AT(directory, 40), AT(command, 48), AT(json, 56), AT(monitor, 64),
#undef T
#define T texsim_figure
    SIZE(24), AT(name, 0), AT(unit, 8), AT(value, 16),
#undef T
#define T texsim_assumption
    SIZE(16), AT(name, 0), AT(text, 8),
#undef T
#define T texsim_settle
    SIZE(64), AT(after, 0), AT(time, 8), AT(seconds, 16), AT(refused_forms, 24),
    AT(complete_seconds, 32),
#undef T
#define T texsim_pop_in
    SIZE(24), AT(instance, 0), AT(time, 8), AT(seconds, 16),
#undef T
#define T texsim_asset_totals
    SIZE(128), AT(peak_resident_bytes, 0), AT(bytes_at_peak, 8), AT(read_bytes, 16),
    AT(decoded_bytes, 24), AT(loads, 32), AT(reloads, 40), AT(blurry_instance_seconds, 48),
    AT(mips_short, 56), AT(visible_switches, 64), AT(met, 72),
#undef T
#define T texsim_draw_param_totals
    SIZE(64), AT(instances, 0), AT(switches, 8), AT(visible_switches, 16), AT(invisible_from, 24),
#undef T
#define T texsim_mips
    SIZE(24), AT(mean, 0), AT(p95, 8), AT(max, 16),
#undef T
#define T texsim_measured
    SIZE(208), AT(wall_seconds, 0), AT(threads, 8), AT(files, 16), AT(failed_files, 24),
    AT(read_bytes, 32), AT(decoded_bytes, 40), AT(read_seconds, 48), AT(decode_seconds, 56),
    AT(busy_seconds, 64), AT(late_frames, 72), AT(wrong_size_forms, 80), AT(uncounted_bytes, 88),
#undef T
#define T texsim_summary
    AT(game, 0), AT(options, 8), AT(start_time, 1344), AT(end_time, 1352), AT(frames, 1360),
    AT(switches, 1368), AT(peak_wanted_bytes, 1376), AT(peak_needed_bytes, 1384),
    AT(peak_resident_bytes, 1392), AT(peak_in_use_bytes, 1400), AT(peak_over_budget_bytes, 1408),
    AT(peak_resident_time, 1416), AT(read_bytes, 1424), AT(decoded_bytes, 1432),
    AT(initial_load, 1440), AT(peak_read_bytes_per_second, 1456),
    AT(peak_decode_bytes_per_second, 1464), AT(peak_asked_read_bytes_per_second, 1472),
    AT(peak_asked_decode_bytes_per_second, 1480), AT(loads, 1488), AT(reloads, 1496),
    AT(cancelled_loads, 1504), AT(evictions, 1512), AT(refusals, 1520), AT(load_latency, 1528),
    AT(blurry_instance_seconds, 1560), AT(missing_instance_seconds, 1568),
    AT(longest_settle_seconds, 1576), AT(worst_pop_in, 1584), AT(digest, 1608), AT(measured, 1632),
    AT(figures, 1840), AT(settles, 1848), AT(assumed, 1856), AT(notes, 1864),
    AT(figure_count, 1872), AT(settle_count, 1880), AT(assumed_count, 1888), AT(note_count, 1896),
    AT(first_policy_figure, 1904), AT(assets, 1912), AT(incomplete, 1920), AT(asset_count, 2048),
    AT(assets_met, 2056), AT(mod_assets, 2064), AT(mod_assets_met, 2072),
    AT(ka_below_1_seconds, 2080), AT(trace_hash, 2088), AT(mips_short, 2112),
    AT(mips_magnified, 2136), AT(visible_switches, 2160), AT(sharpness_unmeasured, 2168),
    AT(slots, 2176), AT(sized_slots, 2184), AT(draw_params, 2192), AT(burst, 2200),
#undef T
#define T texsim_figures
    SIZE(16), AT(items, 0), AT(count, 8),
#undef T
#define T texsim_limit_result
    SIZE(456), AT(missed, 0), AT(text, 1), AT(is_uncertain, 385),
#undef T
#define T texsim_use
    SIZE(16), AT(asset, 0), AT(slots, 4), AT(span, 8),
#undef T
#define T texsim_thresholds
    SIZE(32), AT(switching, 0), AT(leave, 8), AT(enter, 16), AT(scale, 24),
#undef T
#define T texsim_factors
    SIZE(72), AT(ka, 0), AT(kb, 8), AT(turned_off, 16), AT(gate, 24), AT(ramping, 32),
#undef T
#define T texsim_level_facts
    AT(instance, 0), AT(use, 8), AT(thresholds, 16), AT(factors, 48), AT(d, 120),
    AT(full_below, 128), AT(low_from, 136),
#undef T
#define T texsim_policy_host
    AT(scene, 0), AT(options, 8), AT(monitor, 16), AT(engine, 24), AT(wanted_bytes_at, 32),
    AT(wanted_bytes, 40), AT(is_resident, 48), AT(hold, 56), AT(release, 64), AT(reserve, 72),
#undef T
#define T texsim_policy
    SIZE(232), AT(name, 0), AT(context, 8), AT(scope, 16), AT(can_keep_both, 20), AT(columns, 24),
    AT(column_count, 32), AT(create, 40), AT(destroy, 48), AT(thresholds, 56), AT(begin_frame, 64),
    AT(end_frame, 72), AT(summarise, 80), AT(ignores_fov, 88), AT(describe, 96),
    AT(is_settled, 104),
#undef T
#define T texsim_frame_record
    AT(frame, 0), AT(input, 8), AT(in_map_load, 64), AT(active, 68), AT(wanted_full, 72),
    AT(drawn_full, 76), AT(drawn_low, 80), AT(missing, 84), AT(blurry, 88), AT(full_slots, 96),
    AT(low_slots, 104), AT(wanted_bytes, 112), AT(needed_bytes, 120), AT(resident_bytes, 128),
    AT(loading_bytes, 136), AT(in_use_bytes, 144), AT(read_bytes, 152), AT(decoded_bytes, 160),
    AT(asked_read_bytes, 168), AT(asked_decoded_bytes, 176), AT(pending_loads, 184),
    AT(refused_forms, 188), AT(ka, 192), AT(kb, 200), AT(columns, 208), AT(mips_short, 216),
    AT(mips_magnified, 224), AT(visible_switches, 232),
#undef T
#define T texsim_switch_record
    AT(frame, 0), AT(time, 8), AT(instance, 16), AT(asset, 20), AT(level, 24),
#undef T
#define T texsim_look_record
    AT(frame, 0), AT(time, 8), AT(instance, 16), AT(look, 20),
#undef T
#define T texsim_need_record
    AT(frame, 0), AT(time, 8), AT(asset, 16), AT(form, 20), AT(needed, 24), AT(required, 25),
#undef T
#define T texsim_load_record
    AT(asset, 0), AT(form, 4), AT(bytes, 8), AT(stored, 16), AT(requested, 24), AT(started, 32),
    AT(read_ended, 40), AT(ended, 48), AT(evicted, 56), AT(worker, 64), AT(initial, 68),
    AT(reason, 72), AT(decoded, 80),
#undef T
#define T texsim_observer
    SIZE(128), AT(context, 0), AT(on_switch, 8), AT(on_look, 16), AT(on_need, 24), AT(on_load, 32),
    AT(on_frame, 40),
#undef T
#define T texsim_setup
    SIZE(48), AT(scene, 0), AT(options, 8), AT(policy, 16), AT(observers, 24),
    AT(observer_count, 32), AT(monitor, 40),
#undef T
#define T texsim_instance_state
    SIZE(136), AT(look, 0), AT(level, 4), AT(distance, 8), AT(d, 16), AT(activation_range, 24),
    AT(thresholds, 32), AT(use_count, 64),
#undef T
#define T texsim_use_state
    SIZE(128), AT(use, 0), AT(level, 16), AT(thresholds, 24), AT(look, 56),
#undef T
#define T texsim_slot_state
    SIZE(104), AT(texture, 0), AT(span, 8), AT(drawn_size, 16), AT(low_size, 24), AT(full_size, 32),
    AT(screen_size, 40), AT(mips_short, 48), AT(mips_magnified, 56), AT(low_enough_from, 64),
#undef T
#define T texsim_form_state
    SIZE(88), AT(stage, 0), AT(wanted, 4), AT(needed, 5), AT(requested, 8), AT(loads_ahead, 16),
#undef T
#define T texsim_question
    SIZE(152), AT(instance, 0), AT(near, 8), AT(at, 16), AT(limit, 24),
#undef T
#define T texsim_fit_setup
    SIZE(160), AT(check, 0), AT(directory, 8), AT(screen_height, 16), AT(below_unmodded, 20),
    AT(dry_run, 21), AT(command, 24),
#undef T
#define T texsim_fit
    SIZE(216), AT(peak_bytes, 0), AT(peak_bytes_before, 8), AT(vanilla_peak_bytes, 16),
    AT(budget, 24), AT(places, 32), AT(places_over_budget, 40), AT(places_over_budget_before, 48),
    AT(textures_shrunk, 56), AT(twins_made, 64), AT(files, 72), AT(errors_left, 80),
    AT(incomplete, 88),
#undef T
#define T texsim_map_place
    SIZE(40), AT(map, 0), AT(offset, 16),
#undef T
#define T texsim_elden_ring_import
    SIZE(288), AT(install, 0), AT(maps, 8), AT(map_count, 16), AT(mods, 24), AT(mod_count, 32),
    AT(params, 40), AT(param_count, 48), AT(places, 56), AT(place_count, 64), AT(world, 72),
    AT(stand_in, 73), AT(part_rows, 74), AT(tile_range, 80), AT(threads, 88), AT(area, 92),
    AT(dungeon_range, 96),
#undef T
#define T texsim_forza_import
    SIZE(168), AT(install, 0), AT(out, 8), AT(track, 16), AT(season, 24), AT(high_quality, 32),
    AT(threads, 36),
#undef T
#define T texsim_gltf_import
    SIZE(168), AT(file, 0), AT(out, 8), AT(format, 16), AT(scale, 24), AT(range, 32),
#undef T
#define T texsim_sunset_import
    SIZE(176), AT(install, 0), AT(out, 8), AT(zones, 16), AT(zone_count, 24), AT(range, 32),
    AT(skip_damaged, 40), AT(threads, 44),
#undef T
#define T texsim_trace_import
    SIZE(240), AT(format, 0), AT(follow_camera, 4), AT(columns, 8), AT(fps, 16), AT(time_unit, 24),
    AT(aperture, 32), AT(camera, 40), AT(scene, 48), AT(axes, 56), AT(scale, 64), AT(heading, 72),
    AT(offset, 80), AT(fov_y, 104),
#undef T
#define T texsim_tour
    SIZE(88), AT(duration, 0), AT(speed, 8), AT(fov_y, 16), AT(via, 24),
#undef T
#define T texsim_inspect_options
    SIZE(176), AT(other, 0), AT(raw, 8), AT(png, 16), AT(only, 24), AT(mip, 32), AT(face, 36),
    AT(slice, 40), AT(json, 44),
#undef T
#define T texsim_mod_profile
    SIZE(24), AT(loader, 0), AT(folders, 8), AT(folder_count, 16),
#undef T
#define T texsim_report_setup
    SIZE(176), AT(directory, 0), AT(scene, 8), AT(trace, 16), AT(command, 24), AT(perfetto, 32),
    AT(rings, 40), AT(scene_path, 48), AT(trace_path, 56), AT(root_path, 64), AT(device_path, 72),
#undef T
#define T texsim_survey_setup
    SIZE(168), AT(scene, 0), AT(against, 8), AT(options, 16), AT(cell, 24), AT(monitor, 32),
#undef T
#define T texsim_survey
    SIZE(160), AT(place_count, 0), AT(peak_place, 4), AT(peak_bytes, 8), AT(peak_bound_bytes, 16),
    AT(places_over_budget, 24), AT(bounds_over_budget, 28), AT(incomplete, 32),
#undef T
#define T texsim_place
    SIZE(112), AT(position, 0), AT(bytes, 24), AT(bound_bytes, 32), AT(other_bytes, 40),
#undef T
#define T texsim_sweep_setup
    SIZE(200), AT(scene, 0), AT(trace, 8), AT(options, 16), AT(varied, 24), AT(varied_count, 32),
    AT(shard, 40), AT(directory, 48), AT(monitor, 56), AT(policy, 64),
#undef T
#define T texsim_tune_setup
    SIZE(168), AT(scene, 0), AT(options, 8), AT(trace, 16), AT(share, 24), AT(may_lower, 32),
    AT(json, 33),
#undef T
#define T texsim_validate_setup
    SIZE(200), AT(scene, 0), AT(capture, 8), AT(options, 16), AT(trace, 24), AT(fit, 32),
    AT(offset, 40), AT(cache_directory, 48), AT(monitor, 56), AT(policy, 64),
#undef T
#define T texsim_tally
    SIZE(56), AT(slots, 0),
#undef T
};
/* clang-format on */

TEST(sizes_and_offsets_are_those_of_the_soname)
{
    if (sizeof(void *) != 8)
        test_skip_because("the layout is recorded for 64-bit systems");
    for (size_t i = 0; i < COUNT_OF(layout); i++)
        assert_string_equal(test_text("%s %zu", layout[i].name, layout[i].actual),
                            test_text("%s %zu", layout[i].name, layout[i].released));
}

TEST(the_library_has_the_version_of_its_headers)
{
    assert_string_equal(texsim_version(), TEXSIM_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_and_offsets_are_those_of_the_soname),
        cmocka_unit_test(the_library_has_the_version_of_its_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
