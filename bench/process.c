/* Runs the texsim program, and takes its time and its peak memory. */
#include "process.h"

#include "base/limits.h"
#include "io/file.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_ARGUMENTS 32

extern char **environ;

/* Whether it ran, and exited with 0. */
static bool run_into(const char *output, char *const *argv)
{
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    pid_t child;
    int status;
    bool ran = posix_spawn(&child, argv[0], &streams, NULL, argv, environ) == 0 &&
               waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&streams);
    return ran && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

int process_launch(char **argv)
{
    double start = wall_seconds();
    if (!run_into(argv[0], argv + 1))
        return 1;
    bench_usage usage = {.seconds = wall_seconds() - start};
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    usage.peak_bytes = (double)children.ru_maxrss * KIB;
    return fwrite(&usage, sizeof usage, 1, stdout) == 1 ? 0 : 1;
}

const char *bench_output(bench *b)
{
    return bench_text(b, "%s/output.txt", b->work);
}

bool bench_texsim(bench *b, const char *const *arguments, bench_usage *usage, texsim_error *error)
{
    const char *argv[MOST_ARGUMENTS + 1] = {BINARY_DIR "/bench/texsim_bench", PROCESS_LAUNCH_FLAG};
    size_t count = 2;
    argv[count++] = bench_output(b);
    argv[count++] = BINARY_DIR "/texsim";
    for (size_t i = 0; arguments[i]; i++) {
        if (count == MOST_ARGUMENTS)
            return FAIL(error, TEXSIM_ERROR_USAGE, "too many arguments");
        argv[count++] = arguments[i];
    }
    const char *usage_path = bench_text(b, "%s/usage.bin", b->work);
    if (!run_into(usage_path, (char *const *)argv))
        return FAIL(error, TEXSIM_ERROR_INPUT, "texsim %s failed", arguments[0]);
    buffer bytes = {0};
    bool ok = file_read(usage_path, sizeof *usage, &bytes, error) &&
              (bytes.size == sizeof *usage ||
               FAIL_IN(error, TEXSIM_ERROR_IO, usage_path, 0, "the file is cut short"));
    if (ok)
        memcpy(usage, bytes.data, sizeof *usage);
    buffer_free(&bytes);
    return ok;
}
