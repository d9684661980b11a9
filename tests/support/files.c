/* Files for tests. */
#include "support/files.h"

#include "base/limits.h"
#include "io/file.h"
#include "io/output.h"
#include "io/path.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

static arena kept;
static const char *scratch;

static const char *keep(buffer *bytes)
{
    texsim_error error;
    assert_ok(buffer_check(bytes, &error), &error);
    const char *copy = arena_text_sized(&kept, (const char *)bytes->data, bytes->size, &error);
    buffer_free(bytes);
    assert_ok(copy, &error);
    return copy;
}

const char *test_text(const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return keep(&text);
}

/* Links are removed and not followed. */
static void remove_tree(const char *path)
{
    uv_fs_t listing, request;
    bool is_removed = uv_fs_unlink(NULL, &request, path, NULL) == 0;
    uv_fs_req_cleanup(&request);
    if (is_removed)
        return;
    if (uv_fs_scandir(NULL, &listing, path, 0, NULL) >= 0)
        for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;)
            remove_tree(test_text("%s/%s", path, entry.name));
    uv_fs_req_cleanup(&listing);
    uv_fs_rmdir(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
}

static void remove_scratch(void)
{
    remove_tree(scratch);
}

const char *scratch_path(const char *name)
{
    if (!scratch) {
        char parent[1024];
        size_t size = sizeof parent;
        assert_int_equal(uv_os_tmpdir(parent, &size), 0);
        uv_fs_t request;
        const char *pattern = test_text("%s/texsim t\xC3\xA9st-XXXXXX", path_use_slashes(parent));
        assert_int_equal(uv_fs_mkdtemp(NULL, &request, pattern, NULL), 0);
        scratch = test_text("%s", request.path);
        uv_fs_req_cleanup(&request);
        atexit(remove_scratch);
    }
    return test_text("%s/%s", scratch, name);
}

const char *scratch_link(const char *name, const char *target)
{
    skip_on_windows("a symbolic link needs a privilege");
    uv_fs_t request;
    assert_int_equal(uv_fs_symlink(NULL, &request, target, scratch_path(name), 0, NULL), 0);
    uv_fs_req_cleanup(&request);
    return scratch_path(name);
}

const char *scratch_pipe(const char *name)
{
    skip_on_windows("a folder cannot hold a pipe");
#ifndef _WIN32
    assert_int_equal(mkfifo(scratch_path(name), 0600), 0);
#endif
    return scratch_path(name);
}

const char *scratch_write(const char *name, byte_span bytes)
{
    texsim_error error;
    const char *path = scratch_path(name);
    assert_ok(output_put(path, bytes, &error), &error);
    return path;
}

const char *scratch_write_text(const char *name, const char *text)
{
    return scratch_write(name, span_of_text(text));
}

const char *source_path(const char *name)
{
    return test_text("%s/%s", SOURCE_DIR, name);
}

const char *shared_path(const char *name)
{
    if (file_examine(SHARED_DIR "/real").kind != FILE_DIRECTORY)
        test_skip_because("the real files are absent; TEXSIM_SHARED_DIR says where they are");
    return test_text("%s/%s", SHARED_DIR, name);
}

byte_span read_bytes(const char *path)
{
    texsim_error error;
    buffer bytes = {0};
    assert_ok(file_read(path, LIMIT_DECODED_BYTES, &bytes, &error), &error);
    size_t size = bytes.size;
    return (byte_span){(const uint8_t *)keep(&bytes), size};
}

const char *read_text(const char *path)
{
    return (const char *)read_bytes(path).data;
}
