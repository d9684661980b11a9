/* The modelled device, through the loader's interface. */
#include "base/random.h"
#include "loader/loader.h"
#include "support/forms.h"
#include "support/test.h"

#define FORMS 40

typedef struct rig {
    texsim_scene *scene;
    texsim_options options;
    loader *loader;
} rig;

static form_id low(uint32_t asset)
{
    return form_id_of(asset, TEXSIM_LOW);
}

/* Every form takes 1 s to reach, 2 s to read and 4 s to decode. */
static texsim_device slow_device(uint32_t workers)
{
    return (texsim_device){.access_latency = 1,
                           .read_bytes_per_second = 100,
                           .workers = workers,
                           .decode_bytes_per_second = {[TEXSIM_CODEC_ZSTD] = 200}};
}

static void rig_open(rig *r, texsim_device device)
{
    r->scene = forms_scene("elden-ring");
    for (int i = 0; i < FORMS; i++)
        forms_add(r->scene, (texsim_form){.bytes = 800, .stored = 200, .codec = TEXSIM_CODEC_ZSTD});
    r->options = texsim_options_default();
    r->options.device = device;
    texsim_error error;
    r->loader = loader_create(r->scene, &r->options, NULL, &error);
    assert_ok(r->loader && loader_start(r->loader, NULL, 0, 0, &error), &error);
}

static void rig_close(rig *r)
{
    loader_free(r->loader);
    texsim_scene_free(r->scene);
}

static void dispatch(rig *r)
{
    texsim_error error;
    assert_ok(loader_dispatch(r->loader, &error), &error);
}

static void advance(rig *r, double time)
{
    texsim_error error;
    assert_ok(loader_advance(r->loader, time, &error), &error);
}

static void expect(rig *r, uint32_t asset, double started, double read_ended, double ended)
{
    load_progress load;
    assert_true(loader_take_completion(r->loader, &load));
    assert_int_equal(load.form, low(asset));
    assert_near(load.started, started, 0);
    assert_near(load.read_ended, read_ended, 0);
    assert_near(load.ended, ended, 0);
}

static void expect_none(rig *r)
{
    load_progress load;
    assert_false(loader_take_completion(r->loader, &load));
}

TEST(a_load_takes_latency_read_decode_and_copy)
{
    rig r;
    texsim_device device = slow_device(1);
    device.copy_bytes_per_second = 1600;
    rig_open(&r, device);
    loader_request(r.loader, low(0), 0);
    dispatch(&r);
    advance(&r, 2.9);
    assert_true(isnan(loader_progress(r.loader, low(0)).read_ended));
    advance(&r, 7.499);
    expect_none(&r);
    load_progress load = loader_progress(r.loader, low(0));
    assert_true(load.started == 0 && load.read_ended == 3 && isnan(load.ended) && load.worker == 0);
    advance(&r, 7.5 - 5e-7);
    expect(&r, 0, 0, 3, 7.5 - 5e-7);
    rig_close(&r);
}

TEST(workers_share_the_drive_and_do_not_wait_for_frames)
{
    rig r;
    rig_open(&r, slow_device(2));
    for (uint32_t asset = 0; asset < 3; asset++)
        loader_request(r.loader, low(asset), 0);
    dispatch(&r);
    advance(&r, 100);
    expect(&r, 0, 0, 3, 7);
    expect(&r, 1, 0, 6, 10);
    expect(&r, 2, 7, 10, 14);
    expect_none(&r);
    rig_close(&r);
}

TEST(reads_at_once_do_not_wait_for_each_other)
{
    rig r;
    texsim_device device = slow_device(2);
    device.reads_at_once = 2;
    rig_open(&r, device);
    loader_request(r.loader, low(0), 0);
    loader_request(r.loader, low(1), 0);
    dispatch(&r);
    advance(&r, 7);
    expect(&r, 0, 0, 3, 7);
    expect(&r, 1, 0, 3, 7);
    rig_close(&r);
}

TEST(the_most_urgent_starts_first_and_then_the_earliest)
{
    rig r;
    rig_open(&r, slow_device(1));
    loader_request(r.loader, low(3), 0.5);
    loader_request(r.loader, low(2), 0.5);
    loader_request(r.loader, low(1), 0.1);
    loader_request(r.loader, low(0), 0.9);
    dispatch(&r);
    assert_int_equal(loader_loads_ahead(r.loader, low(0)), 3);
    assert_true(isnan(loader_progress(r.loader, low(0)).started));
    loader_set_urgency(r.loader, low(0), 0);
    loader_set_urgency(r.loader, low(1), 1);
    assert_int_equal(loader_loads_ahead(r.loader, low(0)), 1);
    advance(&r, 100);
    expect(&r, 1, 0, 3, 7);
    expect(&r, 0, 7, 10, 14);
    expect(&r, 3, 14, 17, 21);
    expect(&r, 2, 21, 24, 28);
    rig_close(&r);
}

TEST(a_cancelled_load_never_completes_but_begun_work_takes_its_time)
{
    rig r;
    rig_open(&r, slow_device(1));
    loader_request(r.loader, low(0), 0);
    loader_request(r.loader, low(1), 0);
    dispatch(&r);
    advance(&r, 1);
    loader_cancel(r.loader, low(0));
    loader_cancel(r.loader, low(1));
    loader_request(r.loader, low(0), 0);
    dispatch(&r);
    advance(&r, 100);
    expect(&r, 0, 7, 10, 14);
    expect_none(&r);
    rig_close(&r);
}

TEST(an_instant_load_ends_in_the_frame_that_asks)
{
    rig r;
    rig_open(&r, (texsim_device){.instant = true});
    advance(&r, 2);
    loader_request(r.loader, low(0), 1);
    loader_request(r.loader, low(1), 0);
    expect_none(&r);
    dispatch(&r);
    expect(&r, 1, 2, 2, 2);
    expect(&r, 0, 2, 2, 2);
    rig_close(&r);
}

/* The least time between two loads' ends that a device allows, and the last such end. */
typedef struct spacing {
    bool of_reads;
    double least, last;
} spacing;

static void take_all(rig *r, double *requested, double now, spacing *gap)
{
    for (load_progress load; loader_take_completion(r->loader, &load);) {
        uint32_t asset = form_id_asset(load.form);
        assert_true(requested[asset] <= load.started && load.ended <= now);
        assert_true(load.started + 3 <= load.read_ended + 1e-9 &&
                    load.read_ended + 4 <= load.ended + 1e-5);
        double end = gap->of_reads ? load.read_ended : load.ended;
        assert_true(end >= gap->last + gap->least - (gap->of_reads ? 1e-9 : 1e-5));
        gap->last = end;
        requested[asset] = NAN;
    }
}

static void request_and_cancel_at_random(texsim_device device, spacing gap)
{
    rig r;
    rig_open(&r, device);
    rng random = {7};
    double requested[FORMS], now = 0;
    for (size_t i = 0; i < FORMS; i++)
        requested[i] = NAN;
    for (int frame = 0; frame < 5000; frame++) {
        now += random_between(&random, 0, 4);
        advance(&r, now);
        take_all(&r, requested, now, &gap);
        uint32_t asset = random_below(&random, FORMS);
        if (isnan(requested[asset]))
            loader_request(r.loader, low(asset), random_below(&random, 3));
        else
            loader_cancel(r.loader, low(asset));
        requested[asset] = isnan(requested[asset]) ? now : NAN;
        dispatch(&r);
    }
    advance(&r, now + 1000);
    take_all(&r, requested, now + 1000, &gap);
    for (size_t i = 0; i < FORMS; i++)
        assert_true(isnan(requested[i]));
    rig_close(&r);
}

TEST(every_request_completes_once_and_never_beats_the_drive)
{
    texsim_device device = slow_device(3);
    request_and_cancel_at_random(device, (spacing){.of_reads = true, .least = 3});
    device.reads_at_once = 3;
    device.total_read_bytes_per_second = 50;
    request_and_cancel_at_random(device, (spacing){.of_reads = true, .least = 4});
    device.queue_depth = 8;
    device.upload_bytes_per_second = 160;
    request_and_cancel_at_random(device, (spacing){.least = 5});
}

static void request_first(rig *r, uint32_t count)
{
    for (uint32_t asset = 0; asset < count; asset++)
        loader_request(r->loader, low(asset), 0);
    dispatch(r);
}

TEST(all_reads_together_keep_to_the_total_rate)
{
    rig r;
    texsim_device device = slow_device(4);
    device.reads_at_once = 4;
    device.total_read_bytes_per_second = 200; /* 1 s for each form, from the first byte at 1 s */
    rig_open(&r, device);
    request_first(&r, 4);
    advance(&r, 100);
    expect(&r, 0, 0, 3, 7);
    expect(&r, 1, 0, 3, 7);
    expect(&r, 2, 0, 4, 8);
    expect(&r, 3, 0, 5, 9);
    rig_close(&r);
}

TEST(queued_reads_share_their_latency_and_wait_for_the_decoder)
{
    rig r;
    texsim_device device = slow_device(1);
    device.queue_depth = 2;
    rig_open(&r, device);
    request_first(&r, 4);
    advance(&r, 6);
    load_progress waiting = loader_progress(r.loader, low(1));
    assert_true(waiting.read_ended == 5 && waiting.worker == TEXSIM_NONE);
    assert_int_equal(loader_loads_ahead(r.loader, low(1)), 1);
    loader_set_urgency(r.loader, low(3), -1);
    advance(&r, 100);
    expect(&r, 0, 0, 3, 7);
    expect(&r, 1, 0, 5, 11);
    expect(&r, 3, 5, 9, 15);
    expect(&r, 2, 3, 7, 19);
    rig_close(&r);
}

TEST(under_a_total_rate_every_queued_read_has_its_own_lane)
{
    rig r;
    texsim_device device = slow_device(1);
    device.queue_depth = 3;
    device.total_read_bytes_per_second = 400;
    rig_open(&r, device);
    request_first(&r, 3);
    advance(&r, 100);
    expect(&r, 0, 0, 3, 7);
    expect(&r, 1, 0, 3, 11);
    expect(&r, 2, 0, 3, 15);
    rig_close(&r);
}

TEST(uploads_share_one_link_and_free_their_worker)
{
    rig r;
    texsim_device device = slow_device(2);
    device.reads_at_once = 2;
    device.upload_bytes_per_second = 160; /* 5 s */
    rig_open(&r, device);
    request_first(&r, 4);
    advance(&r, 15);
    expect(&r, 0, 0, 3, 12);
    loader_cancel(r.loader,
                  low(2)); /* it still waits for the link, and so takes none of its time */
    advance(&r, 100);
    expect(&r, 1, 0, 3, 17);
    expect(&r, 3, 7, 10, 22);
    expect_none(&r);
    rig_close(&r);
}

TEST(the_dispatch_latency_is_counted_from_the_request)
{
    rig r;
    texsim_device device = slow_device(1);
    device.dispatch_latency = 0.5;
    rig_open(&r, device);
    advance(&r, 10);
    request_first(&r, 2);
    advance(&r, 100);
    expect(&r, 0, 10.5, 13.5, 17.5);
    expect(&r, 1, 17.5, 20.5, 24.5);
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_takes_latency_read_decode_and_copy),
        cmocka_unit_test(workers_share_the_drive_and_do_not_wait_for_frames),
        cmocka_unit_test(reads_at_once_do_not_wait_for_each_other),
        cmocka_unit_test(the_most_urgent_starts_first_and_then_the_earliest),
        cmocka_unit_test(a_cancelled_load_never_completes_but_begun_work_takes_its_time),
        cmocka_unit_test(an_instant_load_ends_in_the_frame_that_asks),
        cmocka_unit_test(every_request_completes_once_and_never_beats_the_drive),
        cmocka_unit_test(all_reads_together_keep_to_the_total_rate),
        cmocka_unit_test(queued_reads_share_their_latency_and_wait_for_the_decoder),
        cmocka_unit_test(under_a_total_rate_every_queued_read_has_its_own_lane),
        cmocka_unit_test(uploads_share_one_link_and_free_their_worker),
        cmocka_unit_test(the_dispatch_latency_is_counted_from_the_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
