/* The benchmark program: picks the groups of rows, and runs them. */
#include "process.h"
#include "table.h"

#include "base/array.h"
#include "base/number.h"
#include "io/output.h"
#include "io/parallel.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { ALL_MET, SOME_MISSED, FAILED };

#define DEFAULT_ROUNDS 5
#define MOST_ROUNDS 1000
#define DEFAULT_LIVE_SECONDS 12

#define GROUP(name) bool name##_rows(bench *b, texsim_error *error);
#include "groups.inc"
#undef GROUP

static const struct {
    const char *name;
    bool (*run)(bench *b, texsim_error *error);
} groups[] = {
#define GROUP(name) {#name, name##_rows},
#include "groups.inc"
#undef GROUP
};

static _Noreturn void run_out_of_memory(void)
{
    fputs("bench: error: out of memory\n", stderr);
    exit(FAILED);
}

void bench_report(bench *b, bench_row row)
{
    texsim_error error;
    if (!ARRAY_PUSH(&b->samples, row, &error))
        run_out_of_memory();
}

const char *bench_text(bench *b, const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    buffer_u8(&text, 0);
    texsim_error error;
    const char *kept = text.failed ? NULL : arena_text(&b->text, (const char *)text.data, &error);
    buffer_free(&text);
    if (!kept)
        run_out_of_memory();
    return kept;
}

bool bench_time(bool (*action)(void *context, texsim_error *error), void *context, double *seconds,
                texsim_error *error)
{
    double start = wall_seconds();
    bool ok = action(context, error);
    *seconds = wall_seconds() - start;
    return ok;
}

static void print_usage(FILE *stream)
{
    fputs("usage: bench/run [GROUP...] [--runs N] [--live SECONDS] [--speed X] [--work DIR] "
          "[--shared DIR]\n"
          "  --runs N      take the median of N pairs (default 5; 1 for a quick look)\n"
          "  --live S      hurry the camera so that each live replay takes S seconds (default 12)\n"
          "  --speed X     run the live clock X times faster, and slow the model to match\n"
          "  --work DIR    where generated inputs are kept\n"
          "  --shared DIR  the real files\n"
          "groups:",
          stream);
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        fprintf(stream, " %s", groups[i].name);
    fputs("\n", stream);
}

static bool set_option(bench *b, const char *name, const char *value)
{
    double number = 0;
    if (!value)
        return false;
    bool positive = number_parse(value, &number) && number > 0;
    if (strcmp(name, "--work") == 0)
        b->work = value;
    else if (strcmp(name, "--shared") == 0)
        b->shared = value;
    else if (strcmp(name, "--runs") == 0 && positive && number <= MOST_ROUNDS)
        b->rounds = (uint32_t)ceil(number);
    else if (strcmp(name, "--live") == 0 && positive)
        b->live_seconds = number;
    else if (strcmp(name, "--speed") == 0 && positive)
        b->speed = number;
    else
        return false;
    return true;
}

/* With no group named, all are chosen. */
static bool parse_arguments(bench *b, char **argv, bool *chosen)
{
    bool any = false;
    for (; *argv; argv++) {
        size_t group = 0;
        while (group < COUNT_OF(groups) && strcmp(*argv, groups[group].name) != 0)
            group++;
        if (group < COUNT_OF(groups))
            any = chosen[group] = true;
        else if (set_option(b, argv[0], argv[1]))
            argv++;
        else
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        chosen[i] |= !any;
    return true;
}

static void print_machine(const bench *b)
{
    uv_cpu_info_t *processors = NULL;
    int count = 0;
    bool known = uv_cpu_info(&processors, &count) == 0 && count > 0;
    printf("texsim %s on %s, %u cores; medians of %u\n\n", TEXSIM_VERSION,
           known ? processors[0].model : "an unknown processor", parallel_threads(0), b->rounds);
    if (known)
        uv_free_cpu_info(processors, count);
}

static bool run_group(bench *b, size_t group, texsim_error *error)
{
    b->group = groups[group].name;
    b->samples.count = 0;
    bool ok = output_make_directory(b->work, error);
    for (b->round = 0; ok && b->round < b->rounds; b->round++)
        ok = groups[group].run(b, error);
    return ok && table_print_group(b, error);
}

/* A group that fails does not keep the others from running. */
static int run_groups(bench *b, const bool *chosen)
{
    bool failed = false;
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        texsim_error error;
        if (chosen[i] && !run_group(b, i, &error)) {
            char text[TEXSIM_ERROR_TEXT_SIZE];
            fprintf(stderr, "bench: error: %s: %s\n", b->group,
                    texsim_error_describe(&error, text));
            failed = true;
        }
    }
    if (failed)
        return FAILED;
    return b->missed > 0 ? SOME_MISSED : ALL_MET;
}

int main(int argc, char **argv)
{
    if (argc > 3 && strcmp(argv[1], PROCESS_LAUNCH_FLAG) == 0)
        return process_launch(argv + 2);
    bench b = {.work = BINARY_DIR "/bench/work",
               .shared = SHARED_DIR,
               .rounds = DEFAULT_ROUNDS,
               .speed = 1,
               .live_seconds = DEFAULT_LIVE_SECONDS};
    bool chosen[COUNT_OF(groups)] = {0};
    if (!parse_arguments(&b, argv + 1, chosen)) {
        bool asked = strcmp(argv[1], "--help") == 0;
        print_usage(asked ? stdout : stderr);
        return asked ? ALL_MET : FAILED;
    }
    uv_os_setenv("UV_THREADPOOL_SIZE", bench_text(&b, "%u", MAX(parallel_threads(0), 2)));
    print_machine(&b);
    table_print_heading();
    int status = run_groups(&b, chosen);
    free(b.samples.items);
    arena_free(&b.text);
    return status;
}
