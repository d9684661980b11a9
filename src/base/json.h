/* JSON through jansson, with our errors. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/bytes.h"

#include <jansson.h>

/* The caller releases the result with json_decref. A byte-order mark is skipped. */
json_t *json_parse(byte_span text, texsim_error *error);
json_t *json_read(const char *path, texsim_error *error);

/* An integer if it is one, and null if it is not finite. */
json_t *json_quantity(double value);
/* A user's text, with bytes that are not UTF-8 escaped; null for NULL. */
json_t *json_user_text(const char *text);

/* Indented, ending in a newline; the caller frees it. Takes over `value`, and reads NULL as an
 * allocation that failed, so the result of json_pack can be passed as it is. */
char *json_take_text(json_t *value, texsim_error *error);

#endif
