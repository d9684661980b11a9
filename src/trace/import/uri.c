/* The two kinds of URI that a glTF buffer can have. */
#include "trace/import/uri.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

#define BASE64_MARK ";base64,"
#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define BASE64_BITS 6
#define HEX_DIGITS "0123456789abcdef"

/* -1 if `c` is not among the digits. */
static int digit_value(const char *digits, char c)
{
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? (int)(found - digits) : -1;
}

bool uri_is_data(const char *uri)
{
    return text_starts_with_folded(uri, "data:");
}

bool uri_decode_data(const char *uri, buffer *out, texsim_error *error)
{
    const char *mark = strstr(uri, BASE64_MARK);
    const char *at = mark ? mark + strlen(BASE64_MARK) : uri;
    uint32_t bits = 0;
    int held = 0;
    out->size = 0;
    for (int value; (value = digit_value(BASE64_DIGITS, *at)) >= 0; at++) {
        bits = bits << BASE64_BITS | (uint32_t)value;
        held += BASE64_BITS;
        if (held >= 8) {
            held -= 8;
            buffer_u8(out, (uint8_t)(bits >> held));
        }
    }
    if (!mark || at[strspn(at, "=")])
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "an embedded buffer is not valid base64; export the file again");
    return buffer_check(out, error);
}

char *uri_decode_path(const char *uri, texsim_error *error)
{
    buffer path = {0};
    for (; *uri; uri++) {
        int high = *uri == '%' ? digit_value(HEX_DIGITS, text_fold(uri[1])) : -1;
        int low = high >= 0 ? digit_value(HEX_DIGITS, text_fold(uri[2])) : -1;
        buffer_u8(&path, low >= 0 ? (uint8_t)(high * 16 + low) : (uint8_t)*uri);
        if (low >= 0)
            uri += 2;
    }
    return buffer_take_text(&path, error);
}
