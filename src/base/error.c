/* Recording and describing errors. */
#include "base/error.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <uv.h>

TEXSIM_PRINTF(3, 0)
static void record(texsim_error *error, texsim_code code, const char *format, va_list arguments)
{
    /* The arguments may point into the error that is being replaced. */
    texsim_error fresh = {.code = code, .offset = -1};
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    *error = fresh;
}

bool texsim_fail(texsim_error *error, texsim_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(error, code, format, arguments);
    va_end(arguments);
    return false;
}

void error_set_at(texsim_error *error, texsim_code code, uint64_t offset, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(error, code, format, arguments);
    va_end(arguments);
    error->offset = offset > INT64_MAX ? -1 : (int64_t)offset;
}

void error_set_in(texsim_error *error, texsim_code code, const char *file, uint64_t line,
                  const char *format, ...)
{
    texsim_error fresh;
    va_list arguments;
    va_start(arguments, format);
    record(&fresh, code, format, arguments);
    va_end(arguments);
    fresh.line = line;
    error_name_file(&fresh, file);
    *error = fresh;
}

static const char *advice_for(const char *path, int status)
{
#ifdef _WIN32
    /* The limit for a folder, which leaves room for a short name within 260. */
    enum { LONGEST_SHORT_PATH = 247 };
    if ((status == UV_ENOENT || status == UV_ENAMETOOLONG) && path &&
        strlen(path) > LONGEST_SHORT_PATH)
        return "; check the path. If it is right, it may be too long: use a shorter folder, or "
               "turn on long paths in Windows";
    /* Windows gives either for a file that another program holds. */
    if (status == UV_EBUSY || status == UV_EPERM)
        return "; close any program that has it open, and check the permissions";
#else
    (void)path;
#endif
    switch (status) {
    case UV_ENOENT:
    case UV_ENOTDIR:
        return "; check the path";
    case UV_EISDIR:
        return "; name a file";
    case UV_EACCES:
    case UV_EPERM:
    case UV_EROFS:
        return "; check the permissions, or use another place";
    case UV_ENOSPC:
    case UV_EFBIG:
        return "; make room, or write somewhere else";
    default:
        return "";
    }
}

void error_set_io(texsim_error *error, const char *path, const char *action, int status)
{
    char cause[128];
    error_set_in(error, status == UV_ENOMEM ? TEXSIM_ERROR_MEMORY : TEXSIM_ERROR_IO, path, 0,
                 "cannot %s: %s%s", action, uv_strerror_r(status, cause, sizeof cause),
                 advice_for(path, status));
}

void error_name_file(texsim_error *error, const char *file)
{
    if (file && !error->file[0] && error->code != TEXSIM_ERROR_CANCELLED)
        snprintf(error->file, sizeof error->file, "%s", file);
}

void error_add_context(texsim_error *error, const char *format, ...)
{
    texsim_error context;
    va_list arguments;
    va_start(arguments, format);
    record(&context, error->code, format, arguments);
    va_end(arguments);

    size_t used = strlen(context.message);
    snprintf(context.message + used, sizeof context.message - used, ": %s", error->message);
    memcpy(error->message, context.message, sizeof error->message);
}

const char *texsim_error_describe(const texsim_error *error, char text[TEXSIM_ERROR_TEXT_SIZE])
{
    const char *colon = error->file[0] ? ": " : "";
    char raw[TEXSIM_ERROR_TEXT_SIZE];
    if (error->line)
        snprintf(raw, sizeof raw, "%s%s%" PRIu64 ": %s", error->file,
                 error->file[0] ? ":" : "line ", error->line, error->message);
    else if (error->offset >= 0)
        snprintf(raw, sizeof raw, "%s%sbyte %" PRId64 ": %s", error->file, colon, error->offset,
                 error->message);
    else
        snprintf(raw, sizeof raw, "%s%s%s", error->file, colon, error->message);
    text_escape(text, TEXSIM_ERROR_TEXT_SIZE, raw);
    return text;
}
