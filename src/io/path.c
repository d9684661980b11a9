/* Paths as text. */
#include "io/path.h"

#include "base/error.h"
#include "base/text.h"
#include "io/file.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define SEPARATORS "/\\"

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool has_drive(const char *path)
{
    return text_fold(path[0]) >= 'a' && text_fold(path[0]) <= 'z' && path[1] == ':';
}

bool path_is_absolute(const char *path)
{
    return is_separator(path[has_drive(path) ? 2 : 0]);
}

/* The length of "/", "C:/" or, on Windows, "//server/share/": what ".." cannot climb out of. */
static size_t root_length(const char *path)
{
#ifdef _WIN32
    if (is_separator(path[0]) && is_separator(path[1])) {
        size_t length = 2;
        for (int part = 0; part < 2; part++) {
            length += strcspn(path + length, SEPARATORS);
            length += path[length] != '\0';
        }
        return length;
    }
#endif
    return !path_is_absolute(path) ? 0 : has_drive(path) ? strlen("C:/") : strlen("/");
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

bool path_stays_inside(const char *path)
{
    if (!path[0] || is_separator(path[0]) || strchr(path, ':'))
        return false;
    while (*path) {
        size_t length = strcspn(path, SEPARATORS);
        if (length == 2 && path[0] == '.' && path[1] == '.')
            return false;
        path += length + strspn(path + length, SEPARATORS);
    }
    return true;
}

char *path_use_slashes(char *path)
{
    for (char *c = strchr(path, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    return path;
}

char *path_join(const char *directory, const char *name, texsim_error *error)
{
    if (!directory || !directory[0] || path_is_absolute(name))
        return text_copy(name, error);
    return text_printf(error, "%s%s%s", directory, *path_name(directory) ? "/" : "", name);
}

char *path_parent(const char *path, texsim_error *error)
{
    size_t length = strlen(path), root = root_length(path);
    while (length > root && is_separator(path[length - 1]))
        length--;
    while (length > root && !is_separator(path[length - 1]))
        length--;
    while (length > root && is_separator(path[length - 1]))
        length--;
    return length ? text_printf(error, "%.*s", (int)length, path) : text_copy(".", error);
}

#ifdef _WIN32
/* Windows cannot give a file's final path on some RAM disks and network drives, nor Wine a long
 * one. Links then stay as they are. */
static char *make_absolute(const char *path, texsim_error *error)
{
    enum { LONGEST_PATH = 32768 };
    wchar_t *given = array_new(2, LONGEST_PATH * sizeof *given, error);
    if (!given)
        return NULL;
    wchar_t *full = given + LONGEST_PATH;
    DWORD length = MultiByteToWideChar(CP_UTF8, 0, path, -1, given, LONGEST_PATH)
                       ? GetFullPathNameW(given, LONGEST_PATH, full, NULL)
                       : 0;
    if (length > strlen("C:/") && length < LONGEST_PATH && full[length - 1] == L'\\')
        length--;
    buffer text = {0};
    bool ok = length > 0 && length < LONGEST_PATH
                  ? text_decode((byte_span){(const uint8_t *)full, length * sizeof *full},
                                "UTF-16LE", &text, error)
                  : FAIL_IO(error, path, "find it", UV_ENAMETOOLONG);
    free(given);
    if (ok)
        return buffer_take_text(&text, error);
    buffer_free(&text);
    return NULL;
}
#endif

char *path_resolve(const char *path, texsim_error *error)
{
    uv_fs_t request;
    int status = uv_fs_realpath(NULL, &request, path, NULL);
    char *resolved = NULL;
    if (status < 0)
        error_set_io(error, path, "find it", status);
    else
        resolved = text_copy(request.ptr, error);
    uv_fs_req_cleanup(&request);
#ifdef _WIN32
    if (status < 0 && file_examine(path).kind != FILE_ABSENT)
        resolved = make_absolute(path, error);
    /* These paths are stored in scenes, which must open on any system. */
    if (resolved)
        path_use_slashes(resolved);
#endif
    return resolved;
}

static bool ends_component(char c)
{
    return c == '\0' || is_separator(c);
}

static char *relative_between(const char *from, const char *to, texsim_error *error)
{
    size_t shared = 0;
    for (size_t i = 0;; i++) {
        if (ends_component(from[i]) && ends_component(to[i]))
            shared = i;
        if (from[i] != to[i] || !from[i])
            break;
    }
    if (shared < root_length(from))
        return text_copy(to, error);

    buffer way = {0};
    for (const char *at = from + shared; *at; at++)
        if (is_separator(*at))
            buffer_text(&way, way.size ? "/.." : "..");
    if (to[shared])
        buffer_text(&way, to + shared + (way.size ? 0 : 1));
    if (way.size == 0)
        buffer_text(&way, ".");
    return buffer_take_text(&way, error);
}

char *path_relative(const char *from, const char *to, texsim_error *error)
{
    char *start = path_resolve(from, error);
    char *end = start ? path_resolve(to, error) : NULL;
    char *way = end ? relative_between(start, end, error) : NULL;
    free(start);
    free(end);
    return way;
}
