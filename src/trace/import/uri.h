/* The two kinds of URI that a glTF buffer can have. */
#ifndef TRACE_IMPORT_URI_H
#define TRACE_IMPORT_URI_H

#include "base/bytes.h"

bool uri_is_data(const char *uri);
/* Replaces the content of `out` with the bytes of "data:...;base64,...". */
bool uri_decode_data(const char *uri, buffer *out, texsim_error *error);

/* A relative path with its %XX escapes undone. The caller frees it. */
char *uri_decode_path(const char *uri, texsim_error *error);

#endif
