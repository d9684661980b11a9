/* Running programs, without a shell. */
#include "support/program.h"

#include "support/files.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <uv.h>

enum { NOT_STARTED = 127, SIGNALLED = 128 };

static uv_stdio_container_t stream_into(const char *path)
{
    uv_fs_t request;
    int flags = UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC;
    int handle = uv_fs_open(NULL, &request, path, flags, 0600, NULL);
    uv_fs_req_cleanup(&request);
    assert_true(handle >= 0);
    return (uv_stdio_container_t){UV_INHERIT_FD, {.fd = handle}};
}

static void close_stream(uv_stdio_container_t stream)
{
    uv_fs_t request;
    uv_fs_close(NULL, &request, stream.data.fd, NULL);
    uv_fs_req_cleanup(&request);
}

static void on_end(uv_process_t *process, int64_t status, int signal_number)
{
    program_result *result = process->data;
    result->status = signal_number ? SIGNALLED + signal_number : (int)status;
}

program_result run_program_in(const char *folder, const char *const *argv)
{
    const char *out = scratch_path(".out"), *err = scratch_path(".err");
    uv_stdio_container_t streams[] = {{.flags = UV_IGNORE}, stream_into(out), stream_into(err)};
    uv_process_options_t options = {.exit_cb = on_end,
                                    .file = argv[0],
                                    .args = (char **)argv,
                                    .cwd = folder,
                                    .stdio_count = 3,
                                    .stdio = streams};
    program_result result = {.status = NOT_STARTED};
    uv_process_t process = {.data = &result};
    uv_loop_t loop;
    assert_int_equal(uv_loop_init(&loop), 0);
    if (uv_spawn(&loop, &process, &options) == 0)
        uv_run(&loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&process, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);

    close_stream(streams[1]);
    close_stream(streams[2]);
    result.out = read_text(out);
    result.err = read_text(err);
    return result;
}

program_result run_program(const char *const *argv)
{
    return run_program_in(NULL, argv);
}

const char *texsim_program(void)
{
#ifdef _WIN32
    return BINARY_DIR "/texsim.exe";
#else
    const char *other = getenv("TEXSIM_TEST_PROGRAM");
    return other ? other : BINARY_DIR "/texsim";
#endif
}

void program_check_status(program_result result, int expected, const char *file, int line)
{
    if (result.status != expected) {
        fprintf(stderr, "exit status %d, not %d\n%s%s", result.status, expected, result.out,
                result.err);
        _fail(file, line);
    }
}
