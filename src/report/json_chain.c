/* jansson's calls, with failures passed along. */
#include "report/json_chain.h"

#include <string.h>

/* As many digits as a double always keeps, so that 0.1 is written as 0.1. */
#define COMPACT_FORMAT (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))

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

static int append_escaped(const char *text, size_t size, void *context)
{
    buffer *out = context;
    const char *end = text + size, *bracket;
    while ((bracket = memchr(text, '<', (size_t)(end - text))) != NULL) {
        buffer_append(out, text, (size_t)(bracket - text));
        buffer_text(out, "\\u003c");
        text = bracket + 1;
    }
    buffer_append(out, text, (size_t)(end - text));
    return 0;
}

void json_take_compact(json_t *value, buffer *out)
{
    if (!value || json_dump_callback(value, append_escaped, out, COMPACT_FORMAT) != 0)
        out->failed = true;
    json_decref(value);
}
