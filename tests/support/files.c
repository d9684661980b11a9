/* Files for tests. */
#include "support/files.h"

#include "base/limits.h"
#include "io/file.h"
#include "io/output.h"
#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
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

static int remove_entry(const char *path, const struct stat *stat, int type, struct FTW *place)
{
    (void)stat, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (!scratch) {
        char parent[1024];
        size_t size = sizeof parent;
        assert_int_equal(uv_os_tmpdir(parent, &size), 0);
        scratch = mkdtemp((char *)test_text("%s/texsim t\xC3\xA9st-XXXXXX", parent));
        assert_present(scratch);
        atexit(remove_scratch);
    }
    return test_text("%s/%s", scratch, name);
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
