/* Building JSON without a check at each step. Each function takes over the values that it is given,
 * and reads NULL as an allocation that failed, which it passes on. */
#ifndef REPORT_JSON_CHAIN_H
#define REPORT_JSON_CHAIN_H

#include "base/json.h"

/* These return the container. */
json_t *json_appended(json_t *array, json_t *item);
json_t *json_with(json_t *object, const char *key, json_t *value);

/* Appends the value on one line and with every '<' escaped, so that no name in it can end the HTML
 * element that holds it. A failure marks the buffer. */
void json_take_compact(json_t *value, buffer *out);

#endif
