/* A figure as people read it. */
#ifndef REPORT_QUANTITY_H
#define REPORT_QUANTITY_H

#include "base/number.h"
#include "texsim/summary.h"

/* "12,345", "1.50 GiB/s", "4.2 ms"; "none" for NAN and "unlimited" for infinity. */
number_text quantity_format(double value, texsim_unit unit);

/* As arguments of a format. */
#define AS_COUNT(value) number_format_count(value).text
#define AS_BYTES(value) quantity_format((double)(value), TEXSIM_UNIT_BYTES).text
#define AS_RATE(value) quantity_format(value, TEXSIM_UNIT_BYTES_PER_SECOND).text
#define AS_SECONDS(value) quantity_format(value, TEXSIM_UNIT_SECONDS).text
#define AS_NUMBER(value) quantity_format(value, TEXSIM_UNIT_RATIO).text
/* For a place or a time, which keeps its decimals however large it is. */
#define AS_DECIMAL(value, places) number_format_rounded(value, places).text
/* For a term of a formula, which a reader may work through. */
#define AS_TERM(value) AS_DECIMAL(value, 3)

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
