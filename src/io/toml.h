/* TOML, as much as settings files need, read into jansson's values. */
#ifndef IO_TOML_H
#define IO_TOML_H

#include "io/json.h"

/* Gives an object, which the caller releases with json_decref. Tables, arrays, strings and booleans
 * keep their values; numbers and dates become null. The text is UTF-8, or UTF-16 with a byte-order
 * mark. An error has the line. */
json_t *toml_parse(byte_span text, texsim_error *error);

#endif
