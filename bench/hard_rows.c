/* The replays that are hardest for event-driven selection, against the steady one. */
#include "world.h"

#include "io/json.h"

static bool compare(bench *b, const char *what, world_run run, double steady, double bound,
                    texsim_error *error)
{
    bench_usage usage;
    if (!world_replay(b, run, &usage, error))
        return false;
    bench_report(b, (bench_row){.what = what,
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = usage.seconds,
                                .against = "the steady replay",
                                .baseline = steady,
                                .target = BENCH_AT_MOST,
                                .bound = bound});
    return true;
}

static bool set_budget_to_half_the_peak(bench *b, world_run *run, texsim_error *error)
{
    bench_usage unused;
    if (!world_replay(b, (world_run){.game = run->game, .runs = 1}, &unused, error))
        return false;
    json_t *summary = json_read(bench_output(b), error);
    if (!summary)
        return false;
    run->budget = bench_text(
        b, "%.0f", json_number_value(json_object_get(summary, "peak_resident_bytes")) / 2);
    json_decref(summary);
    return true;
}

BENCH_ROWS(hard)
{
    bench_usage steady;
    world_run sunset = {.game = "sunset-overdrive"};
    return world_replay(b, (world_run){0}, &steady, error) &&
           compare(b, "the field of view changes every frame", (world_run){.path = PATH_ZOOMING},
                   steady.seconds, 1.5, error) &&
           compare(b, "a cut every 10 s", (world_run){.path = PATH_CUTTING}, steady.seconds, 3,
                   error) &&
           compare(b, "sharpness measured on every slot", (world_run){.sizes = SIZES_OF_FORMS},
                   steady.seconds, 1.5, error) &&
           compare(b, "per-mip, with 2,048-texel textures",
                   (world_run){.game = "per-mip", .sizes = SIZES_2048}, steady.seconds, 5, error) &&
           set_budget_to_half_the_peak(b, &sunset, error) &&
           compare(b, "Sunset Overdrive under half its peak", sunset, steady.seconds, 5, error);
}
