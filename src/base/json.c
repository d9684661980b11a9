/* JSON through jansson, with our errors. */
#include "base/json.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>

json_t *json_parse(byte_span text, texsim_error *error)
{
    size_t mark = text_mark_size(text);
    const char *start = text.data ? (const char *)text.data + mark : "";
    json_error_t fault;
    json_t *value = json_loadb(start, text.size - mark, JSON_REJECT_DUPLICATES, &fault);
    if (!value)
        error_set_in(error, TEXSIM_ERROR_INPUT, NULL, (uint64_t)MAX(fault.line, 0),
                     "this is not valid JSON in UTF-8: %s", fault.text);
    return value;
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

static int append_piece(const char *piece, size_t size, void *text)
{
    buffer_append(text, piece, size);
    return 0;
}

char *json_take_text(json_t *value, texsim_error *error)
{
    /* Fifteen digits show 0.1 as 0.1. */
    size_t style = JSON_INDENT(2) | JSON_REAL_PRECISION(15);
    buffer text = {0};
    if (!value || json_dump_callback(value, append_piece, &text, style) != 0)
        text.failed = true;
    json_decref(value);
    buffer_text(&text, "\n");
    return buffer_take_text(&text, error);
}
