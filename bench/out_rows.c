/* What writing every output costs: on the smallest scene, and on the largest. */
#include "world.h"

#define SAMPLE SOURCE_DIR "/traces/elden-ring"
#define MOST_SAMPLE_SECONDS 0.15
#define MOST_TIMES_THE_REPLAY 1.5

BENCH_ROWS(out)
{
    const char *out = bench_text(b, "%s/out", b->work);
    bench_usage sample, plain, written;
    if (!bench_texsim(b,
                      BENCH_ARGUMENTS("replay", SAMPLE "/scene", SAMPLE "/trace.csv", "--out", out),
                      &sample, error) ||
        !world_replay(b, (world_run){0}, &plain, error) ||
        !world_replay(b, (world_run){.flag = "--out", .value = out}, &written, error))
        return false;
    bench_report(b, (bench_row){.what = "--out on the nine-instance sample",
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = sample.seconds,
                                .target = BENCH_UNDER,
                                .bound = MOST_SAMPLE_SECONDS});
    bench_report(b, (bench_row){.what = "--out on 1,000,000 instances for an hour",
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = written.seconds,
                                .against = "the replay alone",
                                .baseline = plain.seconds,
                                .target = BENCH_AT_MOST,
                                .bound = MOST_TIMES_THE_REPLAY});
    return true;
}
