/* Other encodings into UTF-8, by the system's converter. */
#include "base/error.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <iconv.h>
#endif

static bool fail_invalid(const char *encoding, texsim_error *error)
{
    return FAIL(error, TEXSIM_ERROR_INPUT, "the text is not valid %s", encoding);
}

#ifdef _WIN32

/* Windows converts only by way of its own UTF-16, which is little-endian. */
static bool widen(byte_span bytes, const char *encoding, buffer *wide, texsim_error *error)
{
    enum { CODE_PAGE_SHIFT_JIS = 932 };
    if (strcmp(encoding, "CP932") == 0) {
        if (!buffer_resize(wide, bytes.size * sizeof(wchar_t), error))
            return false;
        int count =
            MultiByteToWideChar(CODE_PAGE_SHIFT_JIS, MB_ERR_INVALID_CHARS, (const char *)bytes.data,
                                (int)bytes.size, (wchar_t *)wide->data, (int)bytes.size);
        wide->size = (size_t)count * sizeof(wchar_t);
        return count > 0 || fail_invalid(encoding, error);
    }
    bool is_big_endian = strcmp(encoding, "UTF-16BE") == 0;
    assert(is_big_endian || strcmp(encoding, "UTF-16LE") == 0);
    if (bytes.size % sizeof(wchar_t))
        return fail_invalid(encoding, error);
    for (size_t i = 0; i < bytes.size; i++)
        buffer_u8(wide, bytes.data[i ^ is_big_endian]);
    return buffer_check(wide, error);
}

/* Appends to `out`, which has `room` to spare. */
static bool convert(byte_span bytes, const char *encoding, buffer *out, size_t room,
                    texsim_error *error)
{
    if (room > INT_MAX)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the text is too long to convert; save it as UTF-8");
    if (bytes.size == 0)
        return true;
    buffer wide = {0};
    bool ok = widen(bytes, encoding, &wide, error);
    if (ok) {
        int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (const wchar_t *)wide.data,
                                       (int)(wide.size / sizeof(wchar_t)),
                                       (char *)out->data + out->size, (int)room, NULL, NULL);
        out->size += (size_t)size;
        ok = size > 0 || fail_invalid(encoding, error);
    }
    buffer_free(&wide);
    return ok;
}

#else

static bool convert(byte_span bytes, const char *encoding, buffer *out, size_t room,
                    texsim_error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1 && errno == ENOMEM)
        return FAIL_MEMORY(error);
    if ((intptr_t)converter == -1)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED, "this system cannot read %s text", encoding);
    char *from = (char *)bytes.data;
    char *to = (char *)out->data + out->size;
    bool converted = iconv(converter, &from, &bytes.size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (!converted)
        return fail_invalid(encoding, error);
    out->size = (size_t)(to - (char *)out->data);
    return true;
}

#endif

bool text_decode(byte_span bytes, const char *encoding, buffer *out, texsim_error *error)
{
    enum { MOST_BYTES_FOR_ONE = 3 };
    size_t start = out->size;
    size_t room = bytes.size * MOST_BYTES_FOR_ONE;
    if (!buffer_resize(out, start + room, error))
        return false;
    out->size = start;
    return convert(bytes, encoding, out, room, error);
}

bool text_as_utf8(byte_span *text, buffer *storage, texsim_error *error)
{
    enum { MARK_SIZE = 2 };
    if (!text_is_utf16(*text))
        return true;
    byte_span unmarked = {text->data + MARK_SIZE, text->size - MARK_SIZE};
    if (!text_decode(unmarked, text->data[0] == 0xFF ? "UTF-16LE" : "UTF-16BE", storage, error))
        return false;
    *text = buffer_span(storage);
    return true;
}
