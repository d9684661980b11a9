/* Each unit's spelling and precision. page/format.js follows the same rules. */
#include "report/quantity.h"

#include <math.h>
#include <stdio.h>

#define LARGEST_COUNT 1e18

static number_text with_suffix(number_text number, const char *suffix)
{
    number_text joined;
    (void)snprintf(joined.text, sizeof joined.text, "%s%s", number.text, suffix);
    return joined;
}

/* Three significant digits, but never fewer than the whole part has. */
static number_text plain(double value)
{
    double size = fabs(value);
    if (value >= 100 && value < LARGEST_COUNT)
        return number_format_count((uint64_t)round(value));
    return number_format_rounded(value, size >= 100 ? 0 : size >= 10 ? 1 : size >= 1 ? 2 : 3);
}

static number_text seconds(double value)
{
    bool brief = value != 0 && fabs(value) < 1;
    return brief ? with_suffix(plain(value * 1000), " ms") : with_suffix(plain(value), " s");
}

number_text quantity_format(double value, texsim_unit unit)
{
    if (isnan(value))
        return (number_text){"none"};
    if (isinf(value))
        return (number_text){"unlimited"};
    switch (unit) {
    case TEXSIM_UNIT_BYTES:
        return number_format_bytes(value);
    case TEXSIM_UNIT_BYTES_PER_SECOND:
        return with_suffix(number_format_bytes(value), "/s");
    case TEXSIM_UNIT_SECONDS:
        return seconds(value);
    case TEXSIM_UNIT_METRES_PER_SECOND:
        return with_suffix(plain(value), " m/s");
    default:
        return plain(value);
    }
}
