/* A summary: its memory, and its figures by name. */
#include "engine/summary.h"

#include "base/arena.h"
#include "base/array.h"
#include "engine/capacity.h"
#include "scene/incomplete.h"
#include "scene/repackage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct summary_store {
    texsim_summary summary; /* first, so that the two share an address */
    ARRAY(texsim_figure) figures;
    ARRAY(texsim_settle) settles;
    ARRAY(texsim_assumption) assumed;
    ARRAY(const char *) notes;
    arena memory;
} summary_store;

static summary_store *store_of(texsim_summary *summary)
{
    return (summary_store *)summary;
}

texsim_summary *summary_create(const texsim_scene *scene, texsim_asset_totals **assets,
                               texsim_draw_param_totals **rows, texsim_error *error)
{
    summary_store *store = array_new(1, sizeof *store, error);
    if (!store)
        return NULL;
    texsim_summary *summary = &store->summary;
    summary->incomplete = scene->incomplete;
    summary->assets = *assets =
        arena_new(&store->memory, scene->asset_count, sizeof **assets, error);
    summary->draw_params = *rows =
        arena_new(&store->memory, scene->draw_param_count, sizeof **rows, error);
    if (*assets && *rows)
        return summary;
    texsim_summary_free(summary);
    return NULL;
}

void texsim_summary_free(texsim_summary *summary)
{
    if (!summary)
        return;
    summary_store *store = store_of(summary);
    free(store->figures.items);
    free(store->settles.items);
    free(store->assumed.items);
    free(store->notes.items);
    arena_free(&store->memory);
    free(store);
}

bool summary_set_game(texsim_summary *summary, const char *game, texsim_error *error)
{
    summary->game = arena_text(&store_of(summary)->memory, game, error);
    return summary->game != NULL;
}

texsim_settle *summary_add_settle(texsim_summary *summary, texsim_settle settle,
                                  texsim_error *error)
{
    summary_store *store = store_of(summary);
    if (!ARRAY_PUSH(&store->settles, settle, error))
        return NULL;
    summary->settles = store->settles.items;
    return &store->settles.items[summary->settle_count++];
}

bool texsim_summary_add_figure(texsim_summary *summary, texsim_figure figure, texsim_error *error)
{
    summary_store *store = store_of(summary);
    figure.name = arena_text(&store->memory, figure.name, error);
    if (!figure.name || !ARRAY_PUSH(&store->figures, figure, error))
        return false;
    summary->figures = store->figures.items;
    summary->figure_count++;
    return true;
}

bool texsim_summary_add_assumption(texsim_summary *summary, const char *name, const char *text,
                                   texsim_error *error)
{
    summary_store *store = store_of(summary);
    texsim_assumption assumption = {arena_text(&store->memory, name, error),
                                    arena_text(&store->memory, text, error)};
    if (!assumption.name || !assumption.text || !ARRAY_PUSH(&store->assumed, assumption, error))
        return false;
    summary->assumed = store->assumed.items;
    summary->assumed_count++;
    return true;
}

bool texsim_summary_add_note(texsim_summary *summary, const char *text, texsim_error *error)
{
    summary_store *store = store_of(summary);
    const char *note = arena_text(&store->memory, text, error);
    if (!note || !ARRAY_PUSH(&store->notes, note, error))
        return false;
    summary->notes = store->notes.items;
    summary->note_count++;
    return true;
}

const texsim_figure *texsim_summary_find(const texsim_summary *summary, const char *name)
{
    for (size_t i = 0; i < summary->figure_count; i++)
        if (strcmp(summary->figures[i].name, name) == 0)
            return &summary->figures[i];
    return NULL;
}

/* A field's name in the struct is its name in summary.json. */
/* clang-format off */
#define FIGURE(field, unit) {#field, TEXSIM_UNIT_##unit, (double)s->field}
/* clang-format on */

static double rate(uint64_t bytes, double seconds)
{
    return seconds > 0 ? (double)bytes / seconds : 0;
}

/* A load's bytes all count in the frame that it ends in, however long it took. A second with more
 * than the device can do holds work that began before it, at the device's full speed. */
static void stop_peaks_at_device(texsim_summary *s, const texsim_scene *scene)
{
    capacity limits = capacity_of(s, scene);
    /* fmin passes over NAN, which is no limit. */
    s->peak_read_bytes_per_second =
        fmin(s->peak_read_bytes_per_second, limits.read_bytes_per_second);
    s->peak_decode_bytes_per_second =
        fmin(s->peak_decode_bytes_per_second, limits.decode_bytes_per_second);
}

static void count_assets_met(texsim_summary *s, const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        if (scene_chain_place(scene, i) > 1)
            continue;
        bool is_modded = texsim_scene_asset_mod(scene, i) != NULL;
        s->asset_count++;
        s->assets_met += s->assets[i].met;
        s->mod_assets += is_modded;
        s->mod_assets_met += is_modded && s->assets[i].met;
    }
}

static bool add_figures(texsim_summary *s, const texsim_figure *figures, size_t count,
                        texsim_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!texsim_summary_add_figure(s, figures[i], error))
            return false;
    return true;
}

static bool add_streaming_figures(texsim_summary *s, texsim_error *error)
{
    const texsim_measured *real = &s->measured;
    const texsim_figure figures[] = {
        FIGURE(frames, COUNT),
        FIGURE(switches, COUNT),
        FIGURE(start_time, SECONDS),
        FIGURE(end_time, SECONDS),
        FIGURE(peak_wanted_bytes, BYTES),
        FIGURE(peak_needed_bytes, BYTES),
        FIGURE(peak_resident_bytes, BYTES),
        FIGURE(peak_resident_time, SECONDS),
        FIGURE(peak_in_use_bytes, BYTES),
        FIGURE(peak_over_budget_bytes, BYTES),
        FIGURE(read_bytes, BYTES),
        FIGURE(decoded_bytes, BYTES),
        FIGURE(initial_load.read_bytes, BYTES),
        FIGURE(initial_load.decoded_bytes, BYTES),
        FIGURE(peak_read_bytes_per_second, BYTES_PER_SECOND),
        FIGURE(peak_decode_bytes_per_second, BYTES_PER_SECOND),
        FIGURE(peak_asked_read_bytes_per_second, BYTES_PER_SECOND),
        FIGURE(peak_asked_decode_bytes_per_second, BYTES_PER_SECOND),
        FIGURE(loads, COUNT),
        FIGURE(reloads, COUNT),
        FIGURE(cancelled_loads, COUNT),
        FIGURE(evictions, COUNT),
        FIGURE(refusals, COUNT),
        FIGURE(load_latency.p50, SECONDS),
        FIGURE(load_latency.p95, SECONDS),
        FIGURE(load_latency.p99, SECONDS),
        FIGURE(load_latency.max, SECONDS),
        FIGURE(blurry_instance_seconds, SECONDS),
        FIGURE(missing_instance_seconds, SECONDS),
        FIGURE(longest_settle_seconds, SECONDS),
        {"worst_pop_in_seconds", TEXSIM_UNIT_SECONDS, s->worst_pop_in.seconds},
        FIGURE(measured.wall_seconds, SECONDS),
        FIGURE(measured.threads, COUNT),
        FIGURE(measured.files, COUNT),
        FIGURE(measured.failed_files, COUNT),
        FIGURE(measured.read_bytes, BYTES),
        FIGURE(measured.decoded_bytes, BYTES),
        FIGURE(measured.read_seconds, SECONDS),
        FIGURE(measured.decode_seconds, SECONDS),
        FIGURE(measured.busy_seconds, SECONDS),
        {"measured.decode_bytes_per_second", TEXSIM_UNIT_BYTES_PER_SECOND,
         rate(real->decoded_bytes, real->busy_seconds)},
        {"measured.decode_bytes_per_thread_second", TEXSIM_UNIT_BYTES_PER_SECOND,
         rate(real->decoded_bytes, real->decode_seconds)},
        FIGURE(measured.late_frames, COUNT),
        FIGURE(measured.wrong_size_forms, COUNT),
        FIGURE(measured.uncounted_bytes, BYTES),
        FIGURE(burst.read_bytes, BYTES),
        FIGURE(burst.decoded_bytes, BYTES),
        FIGURE(burst.time, SECONDS),
    };
    return add_figures(s, figures, COUNT_OF(figures), error);
}

static bool add_sharpness_figures(texsim_summary *s, texsim_error *error)
{
    const texsim_figure figures[] = {
        FIGURE(mips_short.mean, RATIO),
        FIGURE(mips_short.p95, RATIO),
        FIGURE(mips_short.max, RATIO),
        FIGURE(mips_magnified.mean, RATIO),
        FIGURE(mips_magnified.p95, RATIO),
        FIGURE(mips_magnified.max, RATIO),
        {"visible_switches", TEXSIM_UNIT_COUNT,
         s->sharpness_unmeasured ? NAN : (double)s->visible_switches},
        FIGURE(slots, COUNT),
        FIGURE(sized_slots, COUNT),
        FIGURE(ka_below_1_seconds, SECONDS),
    };
    return add_figures(s, figures, COUNT_OF(figures), error);
}

static bool add_coverage_figures(texsim_summary *s, texsim_error *error)
{
    const texsim_figure figures[] = {
        {"assets", TEXSIM_UNIT_COUNT, (double)s->asset_count},
        FIGURE(assets_met, COUNT),
        FIGURE(mod_assets, COUNT),
        FIGURE(mod_assets_met, COUNT),
    };
    bool ok = add_figures(s, figures, COUNT_OF(figures), error);
    for (size_t i = 0; ok && i < INCOMPLETE_COUNTS; i++) {
        char name[64];
        snprintf(name, sizeof name, "incomplete.%s", incomplete_counts[i].name);
        texsim_figure count = {name, TEXSIM_UNIT_COUNT, (double)incomplete_get(&s->incomplete, i)};
        ok = texsim_summary_add_figure(s, count, error);
    }
    return ok;
}

bool summary_list_figures(texsim_summary *s, const texsim_scene *scene, texsim_error *error)
{
    stop_peaks_at_device(s, scene);
    count_assets_met(s, scene);
    bool ok = add_streaming_figures(s, error) && add_sharpness_figures(s, error) &&
              add_coverage_figures(s, error);
    s->first_policy_figure = s->figure_count;
    return ok;
}
