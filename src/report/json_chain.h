/* Building JSON without a check at each step. Each function takes over both values and returns the
 * container; if either is NULL or memory runs out, it releases both and returns NULL. */
#ifndef REPORT_JSON_CHAIN_H
#define REPORT_JSON_CHAIN_H

#include "base/json.h"

static inline json_t *json_appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static inline json_t *json_with(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

#endif
