/* The replays that are hardest for event-driven selection, against the steady one. */
#include "world.h"

#include "io/json.h"

#include <stdio.h>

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

/* The peak is the same in every round, so the first leaves its summary for the others. */
static bool set_budget_to_half_the_peak(bench *b, world_run *run, texsim_error *error)
{
    const char *path = bench_text(b, "%s/unlimited.json", b->work);
    bench_usage unused;
    if (b->round == 0 && !world_replay(b, *run, &unused, error))
        return false;
    if (b->round == 0 && rename(bench_output(b), path) != 0)
        return FAIL_IN(error, TEXSIM_ERROR_IO, path, 0, "cannot keep the summary");
    json_t *summary = json_read(path, error);
    if (!summary)
        return false;
    run->flag = "--budget";
    run->value = bench_text(b, "%.0f",
                            json_number_value(json_object_get(summary, "peak_resident_bytes")) / 2);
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
