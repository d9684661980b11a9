/* Names and lengths as the page holds them. */
#include "report/page_data.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MOST_NAME_BYTES 160

json_t *page_name(const char *name)
{
    if (strlen(name) <= MOST_NAME_BYTES)
        return json_user_text(name);
    int length = MOST_NAME_BYTES;
    while (length && ((uint8_t)name[length] & 0xC0) == 0x80) /* inside a UTF-8 sequence */
        length--;
    char start[MOST_NAME_BYTES + sizeof "..."];
    (void)snprintf(start, sizeof start, "%.*s...", length, name);
    return json_user_text(start);
}

json_t *page_metres(double metres)
{
    return json_quantity(round(metres * 100) / 100);
}
