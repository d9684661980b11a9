/* JSON through jansson, with our errors. */
#include "io/json.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/file.h"

#include <errno.h>
#include <math.h>
#include <string.h>

/* As many digits as a double always keeps, so that 0.1 is written as 0.1. */
#define ALL_DIGITS JSON_REAL_PRECISION(15U)

static json_t *parse_utf8(byte_span text, size_t flags, texsim_error *error)
{
    size_t mark = text_mark_size(text);
    const char *start = text.data ? (const char *)text.data + mark : "";
    json_error_t fault;
    errno = 0;
    json_t *value = json_loadb(start, text.size - mark, flags, &fault);
    /* jansson reports most failed allocations with no text, or as a syntax error. */
    if (!value && (errno == ENOMEM || !fault.text[0]))
        (void)FAIL_MEMORY(error);
    else if (!value)
        error_set_in(error, TEXSIM_ERROR_INPUT, NULL, (uint64_t)MAX(fault.line, 0),
                     "this is not valid JSON in UTF-8: %s", fault.text);
    return value;
}

static json_t *parse(byte_span text, size_t flags, texsim_error *error)
{
    buffer decoded = {0};
    json_t *value = text_as_utf8(&text, &decoded, error) ? parse_utf8(text, flags, error) : NULL;
    buffer_free(&decoded);
    return value;
}

json_t *json_parse(byte_span text, texsim_error *error)
{
    return parse(text, JSON_REJECT_DUPLICATES, error);
}

json_t *json_parse_foreign(byte_span text, texsim_error *error)
{
    return parse(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, error);
}

json_t *json_read(const char *path, texsim_error *error)
{
    buffer text = {0};
    json_t *value = NULL;
    if (file_read(path, LIMIT_TEXT_BYTES, &text, error))
        value = json_parse(buffer_span(&text), error);
    buffer_free(&text);
    if (!value)
        error_name_file(error, path);
    return value;
}

json_t *json_quantity(double value)
{
    if (!isfinite(value))
        return json_null();
    bool is_whole = value == floor(value) && fabs(value) < 0x1p63;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *json_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

json_t *json_user_text(const char *text)
{
    if (!text)
        return json_null();
    byte_span bytes = span_of_text(text);
    if (text_valid_length(bytes) == bytes.size)
        return json_string(text);

    buffer escaped = {0};
    buffer_escaped(&escaped, text);
    json_t *value = escaped.failed ? NULL : json_stringn((const char *)escaped.data, escaped.size);
    buffer_free(&escaped);
    return value;
}

json_t *json_appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static int append_piece(const char *piece, size_t size, void *out)
{
    buffer_append(out, piece, size);
    return 0;
}

static int append_escaped(const char *piece, size_t size, void *out)
{
    const char *end = piece + size, *bracket;
    while ((bracket = memchr(piece, '<', (size_t)(end - piece))) != NULL) {
        buffer_append(out, piece, (size_t)(bracket - piece));
        buffer_text(out, "\\u003c");
        piece = bracket + 1;
    }
    return append_piece(piece, (size_t)(end - piece), out);
}

static void take_dump(json_t *value, json_dump_callback_t append, size_t style, buffer *out)
{
    if (!value || json_dump_callback(value, append, out, style | ALL_DIGITS) != 0)
        out->failed = true;
    json_decref(value);
}

char *json_take_text(json_t *value, texsim_error *error)
{
    buffer text = {0};
    take_dump(value, append_piece, JSON_INDENT(2), &text);
    buffer_text(&text, "\n");
    return buffer_take_text(&text, error);
}

void json_take_compact(json_t *value, buffer *out)
{
    take_dump(value, append_escaped, JSON_COMPACT | JSON_ENCODE_ANY, out);
}
