/* Bytes spelled out in a test. */
#ifndef SUPPORT_HEX_H
#define SUPPORT_HEX_H

#include "base/bytes.h"

/* Appends pairs of hexadecimal digits, and 'text in single quotes'. Spaces between are ignored. */
void hex_append(buffer *out, const char *spelling);
void hex_repeat(buffer *out, const char *spelling, size_t times);

#endif
