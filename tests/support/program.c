/* Running programs, without a shell. */
#include "support/program.h"

#include "support/files.h"
#include "support/test.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { NOT_STARTED = 127, SIGNALLED = 128 };

program_result run_program(const char *const *argv)
{
    const char *out = scratch_write_text(".out", "");
    const char *err = scratch_write_text(".err", "");
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, out, O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, err, O_WRONLY, 0);

    program_result result = {.status = NOT_STARTED};
    pid_t child;
    int status;
    if (posix_spawnp(&child, argv[0], &streams, NULL, (char *const *)argv, environ) == 0 &&
        waitpid(child, &status, 0) == child)
        result.status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status);
    posix_spawn_file_actions_destroy(&streams);
    result.out = read_text(out);
    result.err = read_text(err);
    return result;
}

const char *texsim_program(void)
{
    return BINARY_DIR "/texsim";
}

void program_check_status(program_result result, int expected, const char *file, int line)
{
    if (result.status != expected) {
        fprintf(stderr, "exit status %d, not %d\n%s%s", result.status, expected, result.out,
                result.err);
        _fail(file, line);
    }
}
