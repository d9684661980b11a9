/* Time and memory with ten times the instances, ten times the trace, and all active. */
#include "world.h"

#define SCALE 10
#define MOST_TIME_RATIO 12
#define MOST_BYTES_AN_INSTANCE 140
#define MOST_BYTES_AN_ACTIVE_INSTANCE 350
/* "Flat": a longer trace has more rows, and nothing else may grow. */
#define MOST_MEMORY_RATIO 1.05

static void report_time(bench *b, const char *what, bench_usage usage, bench_usage base)
{
    bench_report(b, (bench_row){.what = what,
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = usage.seconds,
                                .against = "1,000,000 for an hour",
                                .baseline = base.seconds,
                                .target = BENCH_AT_MOST,
                                .bound = MOST_TIME_RATIO});
}

static void report_memory(bench *b, const char *what, bench_usage usage, uint32_t instances,
                          double bound)
{
    bench_report(b, (bench_row){.what = what,
                                .unit = TEXSIM_UNIT_BYTES,
                                .figure = usage.peak_bytes / instances,
                                .target = BENCH_UNDER,
                                .bound = bound});
}

BENCH_ROWS(scale)
{
    bench_usage base, larger, longer, all;
    if (!world_replay(b, (world_run){0}, &base, error) ||
        !world_replay(b, (world_run){.instances = SCALE * WORLD_INSTANCES}, &larger, error) ||
        !world_replay(b, (world_run){.hours = SCALE}, &longer, error) ||
        !world_replay(b, (world_run){.flag = "--activation", .value = "all"}, &all, error))
        return false;
    report_time(b, "10,000,000 instances", larger, base);
    report_time(b, "ten hours", longer, base);
    report_memory(b, "peak memory an instance, of 1,000,000", base, WORLD_INSTANCES,
                  MOST_BYTES_AN_INSTANCE);
    report_memory(b, "peak memory an instance, of 10,000,000", larger, SCALE * WORLD_INSTANCES,
                  MOST_BYTES_AN_INSTANCE);
    report_memory(b, "peak memory an instance, --activation all", all, WORLD_INSTANCES,
                  MOST_BYTES_AN_ACTIVE_INSTANCE);
    bench_report(b, (bench_row){.what = "peak memory over ten hours",
                                .unit = TEXSIM_UNIT_BYTES,
                                .figure = longer.peak_bytes,
                                .against = "over one",
                                .baseline = base.peak_bytes,
                                .target = BENCH_AT_MOST,
                                .bound = MOST_MEMORY_RATIO});
    return true;
}
