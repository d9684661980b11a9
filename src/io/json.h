/* JSON through jansson, with our errors. */
#ifndef IO_JSON_H
#define IO_JSON_H

#include "base/bytes.h"

#include <jansson.h>

/* The caller releases the result with json_decref. The text is UTF-8, or UTF-16 with a byte-order
 * mark. */
json_t *json_parse(byte_span text, texsim_error *error);
json_t *json_read(const char *path, texsim_error *error);
/* For another tool's file, which may use all that JSON allows. Every number is a real, the last of
 * repeated keys wins, and a string may hold a NUL. */
json_t *json_parse_foreign(byte_span text, texsim_error *error);

/* Building needs no check at each step. As json_pack does with "o", each function below takes over
 * the values that it is given, and reads NULL as an allocation that failed, which it passes on. */

/* An integer if it is one, and null if it is not finite. */
json_t *json_quantity(double value);
json_t *json_count(uint64_t count);
/* A user's text, with bytes that are not UTF-8 escaped; null for NULL. */
json_t *json_user_text(const char *text);

/* These return the container. */
json_t *json_appended(json_t *array, json_t *item);
json_t *json_with(json_t *object, const char *key, json_t *value);

/* Indented, ending in a newline; the caller frees it. */
char *json_take_text(json_t *value, texsim_error *error);
/* Appends the value on one line and with every '<' escaped, so that no name in it can end the HTML
 * element that holds it. A failure marks the buffer. */
void json_take_compact(json_t *value, buffer *out);

#endif
