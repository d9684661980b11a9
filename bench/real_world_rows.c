/* Elden Ring's real open world: importing it, and an hour's tour of it. */
#include "bench.h"

static bool time_command(bench *b, const char *what, const char *const *arguments, double bound,
                         texsim_error *error)
{
    bench_usage usage;
    if (!bench_texsim(b, arguments, &usage, error))
        return false;
    bench_report(b, (bench_row){.what = what,
                                .unit = TEXSIM_UNIT_SECONDS,
                                .figure = usage.seconds,
                                .target = BENCH_UNDER,
                                .bound = bound});
    return true;
}

BENCH_ROWS(real_world)
{
    const char *install = bench_shared(b, "real/elden-ring");
    if (!install)
        return true;
    const char *scene = bench_text(b, "%s/open-world", b->work);
    const char *tour = bench_text(b, "%s/open-world-1h.csv", b->work);
    bench_usage unused;
    return time_command(b, "import m60_* with --stand-in",
                        BENCH_ARGUMENTS("import", "elden-ring", install, "--map", "m60_*",
                                        "--stand-in", "--out", scene),
                        5, error) &&
           bench_texsim(b,
                        BENCH_ARGUMENTS("import", "trace", "--tour", scene, "--duration", "3600",
                                        "--out", tour),
                        &unused, error) &&
           time_command(b, "a one-hour tour of it",
                        BENCH_ARGUMENTS("replay", scene, tour, "--json"), 2, error);
}
