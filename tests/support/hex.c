/* Bytes spelled out in a test. */
#include "support/hex.h"

#include <stdlib.h>
#include <string.h>

void hex_append(buffer *out, const char *spelling)
{
    for (const char *at = spelling; *at; at++) {
        if (*at == '\'') {
            size_t length = strcspn(at + 1, "'");
            buffer_append(out, at + 1, length);
            at += length + 1;
        } else if (*at != ' ') {
            const char pair[] = {at[0], at[1], '\0'};
            buffer_u8(out, (uint8_t)strtoul(pair, NULL, 16));
            at++;
        }
    }
}

void hex_repeat(buffer *out, const char *spelling, size_t times)
{
    while (times-- > 0)
        hex_append(out, spelling);
}
