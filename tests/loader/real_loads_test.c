/* Real reads and decodes under both clocks, through the loader's interface. */
#include "base/limits.h"
#include "games/elden_ring/format/dcx.h"
#include "games/elden_ring/format/dcx_write.h"
#include "io/parallel.h"
#include "loader/fetcher.h"
#include "loader/wall.h"
#include "scene/payload.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/forms.h"
#include "support/kraken_writer.h"
#include "support/test.h"
#include "support/warnings.h"

#define ROUNDS 3
#define LARGE_SIDE 2048 /* so that the file is shared between workers */

static form_id low(uint32_t asset)
{
    return form_id_of(asset, TEXSIM_LOW);
}

/* One file of each codec, and a fifth asset that shares the first's. */
static texsim_scene *mixed_scene(void)
{
    texsim_scene *scene = forms_scene("elden-ring");
    forms_add_package(scene, "zstd.tpf.dcx", 64, COMPRESSION_ZSTD);
    forms_add_package(scene, "deflate.tpf.dcx", 128, COMPRESSION_ZLIB);
    forms_add_package(scene, "kraken.tpf.dcx", 256, COMPRESSION_KRAKEN);
    forms_add_package(scene, "bare.tpf", 32, COMPRESSION_NONE);
    forms_add(scene, scene->assets[0].forms[TEXSIM_LOW]);
    return scene;
}

static texsim_form sum_of_forms(const texsim_scene *scene, uint32_t count)
{
    texsim_form sum = {0};
    for (uint32_t asset = 0; asset < count; asset++) {
        sum.bytes += scene->assets[asset].forms[TEXSIM_LOW].bytes;
        sum.stored += scene->assets[asset].forms[TEXSIM_LOW].stored;
    }
    return sum;
}

typedef struct run {
    const texsim_scene *scene;
    texsim_options options;
    const texsim_monitor *monitor;
    double time, sum_of_ends;
    texsim_measured measured;
} run;

static run run_on(const texsim_scene *scene, texsim_clock clock, texsim_decode decode,
                  uint32_t threads)
{
    run r = {.scene = scene, .options = texsim_options_default()};
    r.options.clock = clock;
    r.options.decode = decode;
    r.options.threads = threads;
    r.options.speed = 10;
    return r;
}

/* Requests every asset, and steps frames until all have come. */
static bool load_all(run *r, loader *l, texsim_error *error)
{
    double requested = r->time;
    for (uint32_t asset = 0; asset < r->scene->asset_count; asset++)
        loader_request(l, low(asset), asset);
    for (uint32_t pending = r->scene->asset_count; pending > 0;) {
        r->time += 1.0 / 60;
        if (!loader_dispatch(l, error) || !loader_advance(l, r->time, error))
            return false;
        for (load_progress load; loader_take_completion(l, &load); pending--) {
            if (!(requested <= load.started + 1e-6 && load.started <= load.read_ended &&
                  load.read_ended <= load.ended && load.ended <= r->time))
                return texsim_fail(error, TEXSIM_ERROR_INPUT, "a load's times are out of order");
            r->sum_of_ends += load.ended;
            loader_release(l, load.form);
        }
    }
    return true;
}

static bool run_rounds(void *context, texsim_error *error)
{
    run *r = context;
    loader *l = loader_create(r->scene, &r->options, r->monitor, error);
    bool ok = l && loader_start(l, NULL, 0, r->time, error);
    for (int round = 0; ok && round < ROUNDS; round++)
        ok = load_all(r, l, error);
    ok = ok && loader_finish(l, &r->measured, error);
    loader_free(l);
    return ok;
}

TEST(decode_chooses_the_real_work_and_never_changes_the_model)
{
    texsim_error error;
    texsim_scene *scene = mixed_scene();
    run none = run_on(scene, TEXSIM_CLOCK_MODEL, TEXSIM_DECODE_NONE, 1);
    assert_ok(run_rounds(&none, &error), &error);
    assert_int_equal(none.measured.read_bytes, 0);
    for (uint32_t threads = 1; threads <= 8; threads *= 2) {
        run once = run_on(scene, TEXSIM_CLOCK_MODEL, TEXSIM_DECODE_ONCE, threads);
        run all = run_on(scene, TEXSIM_CLOCK_MODEL, TEXSIM_DECODE_ALL, threads);
        assert_ok(run_rounds(&once, &error) && run_rounds(&all, &error), &error);
        assert_true(once.sum_of_ends == none.sum_of_ends && all.sum_of_ends == none.sum_of_ends);
        assert_int_equal(once.measured.decoded_bytes, sum_of_forms(scene, 4).bytes);
        assert_int_equal(once.measured.read_bytes, sum_of_forms(scene, 4).stored);
        assert_int_equal(all.measured.decoded_bytes, ROUNDS * sum_of_forms(scene, 5).bytes);
        assert_true(once.measured.files == 4 && all.measured.files == 4);
        assert_true(all.measured.threads == threads && all.measured.decode_seconds > 0);
    }
    texsim_scene_free(scene);
}

TEST(each_failed_file_is_named_once_and_counted)
{
    texsim_scene *scene = mixed_scene();
    byte_span whole = sample_package(64, COMPRESSION_ZSTD);
    scratch_write("cut.tpf.dcx", (byte_span){whole.data, whole.size / 2});
    forms_add(scene, (texsim_form){.bytes = 10, .stored = 10, .file = "cut.tpf.dcx"});
    forms_add(scene, (texsim_form){.bytes = 10, .stored = 10, .file = "absent.tpf.dcx"});
    forms_add(scene, (texsim_form){.bytes = 10, .stored = 10, .file = "absent.tpf.dcx"});
    for (texsim_clock clock = TEXSIM_CLOCK_MODEL; clock <= TEXSIM_CLOCK_LIVE; clock++) {
        texsim_error error;
        warning_log log;
        run r = run_on(scene, clock, TEXSIM_DECODE_ALL, 2);
        r.monitor = warning_log_start(&log);
        assert_ok(run_rounds(&r, &error), &error);
        assert_int_equal(log.count, 2);
        assert_contains(log.text, "cut.tpf.dcx");
        assert_contains(log.text, "absent.tpf.dcx: the file is missing");
        assert_true(r.measured.files == 6 && r.measured.failed_files == 2);
        assert_int_equal(r.measured.decoded_bytes, ROUNDS * sum_of_forms(scene, 5).bytes);
    }
    texsim_scene_free(scene);
}

TEST(warnings_of_failed_files_are_capped)
{
    texsim_scene *scene = forms_scene("elden-ring");
    for (int i = 0; i < 25; i++)
        forms_add(scene, (texsim_form){.bytes = 1, .stored = 1, .file = test_text("gone%d", i)});
    texsim_error error;
    warning_log log;
    run r = run_on(scene, TEXSIM_CLOCK_MODEL, TEXSIM_DECODE_ONCE, 2);
    r.monitor = warning_log_start(&log);
    assert_ok(run_rounds(&r, &error), &error);
    assert_int_equal(r.measured.failed_files, 25);
    assert_int_equal(log.count, 11);
    assert_contains(log.text, "15 more");
    texsim_scene_free(scene);
}

/* Adds a copy of the file with the first byte of the block at `decoded_offset` spoilt. */
static void add_with_bad_block(texsim_scene *scene, byte_span file, uint64_t decoded_offset)
{
    packed_stream rest;
    assert_true(payload_reader_of("elden-ring")->find_divisible(file, &rest));
    decompress_split(&rest, decoded_offset);
    buffer copy = {0};
    buffer_append(&copy, file.data, file.size);
    copy.data[rest.offset] ^= 0x3F;
    forms_add(scene, (texsim_form){.file = scratch_write("bad block", buffer_span(&copy))});
    buffer_free(&copy);
}

static void add_large_file_of_zeros(texsim_scene *scene)
{
    buffer zeros = {0}, file = {0};
    buffer_zeros(&zeros, LARGE_SIDE * LARGE_SIDE);
    kraken_write_dcx(buffer_span(&zeros), &file);
    forms_add(scene, (texsim_form){.file = scratch_write("no package", buffer_span(&file))});
    buffer_free(&zeros);
    buffer_free(&file);
}

TEST(a_large_file_is_read_and_decoded_in_pieces_and_still_checked)
{
    texsim_scene *scene = forms_scene("elden-ring");
    forms_add_package(scene, "large.tpf.dcx", LARGE_SIDE, COMPRESSION_KRAKEN);
    forms_add_package(scene, "large.tpf", LARGE_SIDE, COMPRESSION_NONE);
    add_with_bad_block(scene, read_bytes(scratch_path("large.tpf.dcx")), 2 * MIB);
    add_large_file_of_zeros(scene);
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        texsim_error error;
        run r = run_on(scene, TEXSIM_CLOCK_MODEL, TEXSIM_DECODE_ONCE, threads);
        assert_ok(run_rounds(&r, &error), &error);
        assert_int_equal(r.measured.decoded_bytes, sum_of_forms(scene, 2).bytes);
        assert_int_equal(r.measured.failed_files, 2);
    }
    texsim_scene_free(scene);
}

TEST(a_warm_worker_does_not_allocate)
{
    texsim_error error;
    texsim_scene *scene = mixed_scene();
    forms_add_package(scene, "large.tpf.dcx", LARGE_SIDE, COMPRESSION_KRAKEN);
    fetcher *f = fetcher_create(scene, FETCH_ALL, 1, NULL, &error);
    assert_ok(f, &error);
    size_t before = 0;
    for (int round = 0; round < 2; round++) {
        before = allocation_count();
        for (uint32_t asset = 0; asset < scene->asset_count; asset++)
            fetcher_request(f, low(asset), 0);
        assert_ok(fetcher_drain(f, "test", &error), &error);
    }
    assert_int_equal(allocation_count(), before);
    assert_int_equal(fetcher_take_totals(f).loads, 2 * scene->asset_count);
    fetcher_free(f);
    texsim_scene_free(scene);
}

TEST(the_live_clock_makes_every_load_and_keeps_to_the_wall)
{
    texsim_error error;
    texsim_scene *scene = mixed_scene();
    run r = run_on(scene, TEXSIM_CLOCK_LIVE, TEXSIM_DECODE_ONCE, 2);
    double start = wall_seconds();
    assert_ok(run_rounds(&r, &error), &error);
    assert_true(wall_seconds() - start >= r.time / r.options.speed);
    assert_int_equal(r.measured.decoded_bytes, ROUNDS * sum_of_forms(scene, 5).bytes);
    texsim_scene_free(scene);
}

TEST(under_the_live_clock_the_device_times_forms_without_files)
{
    texsim_error error;
    texsim_scene *scene = mixed_scene();
    forms_add(scene, (texsim_form){.bytes = 1, .stored = 1});
    warning_log log;
    run r = run_on(scene, TEXSIM_CLOCK_LIVE, TEXSIM_DECODE_ONCE, 2);
    r.monitor = warning_log_start(&log);
    r.options.device.access_latency = 0.1;
    assert_ok(run_rounds(&r, &error), &error);
    assert_true(r.time >= ROUNDS * (0.1 - TEXSIM_TIME_EPSILON));
    assert_contains(log.text, "device 'nvme'");
    texsim_scene_free(scene);
}

TEST(a_codec_that_the_profile_lacks_is_a_warning)
{
    texsim_error error;
    texsim_scene *scene = mixed_scene();
    warning_log log;
    run r = run_on(scene, TEXSIM_CLOCK_MODEL, TEXSIM_DECODE_NONE, 1);
    r.monitor = warning_log_start(&log);
    r.options.device.decode_bytes_per_second[TEXSIM_CODEC_ZSTD] = 0;
    r.options.device.decode_bytes_per_second[TEXSIM_CODEC_LZ4] = 0;
    assert_ok(run_rounds(&r, &error), &error);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "no rate for zstd");
    texsim_scene_free(scene);
}

TEST(live_loads_can_be_cancelled_at_any_stage_and_a_wait_interrupted)
{
    texsim_error error;
    texsim_scene *scene = mixed_scene();
    warning_log log;
    run r = run_on(scene, TEXSIM_CLOCK_LIVE, TEXSIM_DECODE_ONCE, 2);
    r.options.speed = 1e9;
    loader *l = loader_create(scene, &r.options, warning_log_start(&log), &error);
    assert_ok(l && loader_start(l, (form_id[]){low(4)}, 1, 0, &error), &error);
    for (uint32_t frame = 1; frame < 300; frame++) {
        form_id form = low(frame % 4);
        loader_request(l, form, 1);
        assert_ok(loader_dispatch(l, &error), &error);
        loader_set_urgency(l, form, 0);
        assert_in_range(loader_loads_ahead(l, form), 0, 2);
        while (frame % 3 == 0 && isnan(loader_progress(l, form).started))
            continue;
        loader_cancel(l, form);
        load_progress load;
        assert_ok(loader_advance(l, frame, &error), &error);
        assert_false(loader_take_completion(l, &load));
    }
    log.cancelled = true;
    assert_false(loader_advance(l, 1e15, &error));
    assert_int_equal(error.code, TEXSIM_ERROR_CANCELLED);
    loader_free(l);
    texsim_scene_free(scene);
}

static bool run_one_of_many(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    return run_rounds((run *)context + index, error);
}

TEST(several_loaders_run_at_once_on_the_pool_that_they_use)
{
    texsim_error error;
    texsim_scene *scene = mixed_scene();
    run runs[24];
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        runs[i] = run_on(scene, TEXSIM_CLOCK_MODEL, TEXSIM_DECODE_ALL, 3);
    parallel_work work = {"test", COUNT_OF(runs), 8, runs, run_one_of_many};
    assert_ok(parallel_run(&work, NULL, &error), &error);
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        assert_int_equal(runs[i].measured.decoded_bytes, ROUNDS * sum_of_forms(scene, 5).bytes);
    texsim_scene_free(scene);
}

TEST(reports_failed_allocations)
{
    texsim_scene *scene = mixed_scene();
    for (texsim_clock clock = TEXSIM_CLOCK_MODEL; clock <= TEXSIM_CLOCK_LIVE; clock++) {
        run r = run_on(scene, clock, TEXSIM_DECODE_ALL, 1);
        sweep_allocations(run_rounds, &r);
    }
    texsim_scene_free(scene);
}

TEST(a_form_that_decodes_to_another_size_is_named_and_counted)
{
    texsim_scene *scene = mixed_scene();
    forms_add(scene, (texsim_form){.bytes = 681, .stored = 1, .file = "zstd.tpf.dcx"});
    for (texsim_clock clock = TEXSIM_CLOCK_MODEL; clock <= TEXSIM_CLOCK_LIVE; clock++) {
        texsim_error error;
        warning_log log;
        run r = run_on(scene, clock, TEXSIM_DECODE_ONCE, 2);
        r.monitor = warning_log_start(&log);
        assert_ok(run_rounds(&r, &error), &error);
        assert_true(r.measured.wrong_size_forms == 1 && r.measured.failed_files == 0);
        assert_in_range(r.measured.uncounted_bytes + 681, 4000, 4999);
        assert_int_equal(log.count, 1);
        assert_contains(log.text, "zstd.tpf.dcx decodes to 4,");
        assert_contains(log.text, "the 681 that the scene gives asset 'asset5'");
    }
    texsim_scene_free(scene);
}

TEST(a_deflate_stream_without_its_checksum_is_read_with_a_warning)
{
    texsim_scene *scene = forms_scene("elden-ring");
    forms_add_package(scene, "no-adler.tpf.dcx", 64, COMPRESSION_ZLIB);
    forms_add_package(scene, "sound.tpf.dcx", 64, COMPRESSION_ZLIB);
    texsim_error error;
    dcx_header header;
    byte_span whole = sample_package(64, COMPRESSION_ZLIB);
    assert_ok(dcx_read_header(whole, whole.size, &header, &error), &error);
    packed_stream stream = dcx_payload(whole, &header);
    stream.stored.size -= 4;
    buffer file = {0};
    assert_ok(dcx_wrap(&stream, &file, &error), &error);
    scratch_write("no-adler.tpf.dcx", buffer_span(&file));
    buffer_free(&file);

    warning_log log;
    run r = run_on(scene, TEXSIM_CLOCK_MODEL, TEXSIM_DECODE_ALL, 1);
    r.monitor = warning_log_start(&log);
    assert_ok(run_rounds(&r, &error), &error);
    assert_int_equal(r.measured.decoded_bytes, ROUNDS * sum_of_forms(scene, 2).bytes);
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "no-adler.tpf.dcx: " DECOMPRESS_NO_CHECKSUM);
    texsim_scene_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decode_chooses_the_real_work_and_never_changes_the_model),
        cmocka_unit_test(each_failed_file_is_named_once_and_counted),
        cmocka_unit_test(warnings_of_failed_files_are_capped),
        cmocka_unit_test(a_large_file_is_read_and_decoded_in_pieces_and_still_checked),
        cmocka_unit_test(a_warm_worker_does_not_allocate),
        cmocka_unit_test(the_live_clock_makes_every_load_and_keeps_to_the_wall),
        cmocka_unit_test(under_the_live_clock_the_device_times_forms_without_files),
        cmocka_unit_test(a_codec_that_the_profile_lacks_is_a_warning),
        cmocka_unit_test(live_loads_can_be_cancelled_at_any_stage_and_a_wait_interrupted),
        cmocka_unit_test(several_loaders_run_at_once_on_the_pool_that_they_use),
        cmocka_unit_test(reports_failed_allocations),
        cmocka_unit_test(a_form_that_decodes_to_another_size_is_named_and_counted),
        cmocka_unit_test(a_deflate_stream_without_its_checksum_is_read_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
