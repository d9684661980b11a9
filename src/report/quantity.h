/* A figure as people read it. */
#ifndef REPORT_QUANTITY_H
#define REPORT_QUANTITY_H

#include "base/number.h"
#include "texsim/summary.h"

/* "12,345", "1.50 GiB/s", "4.2 ms"; "none" for NAN and "unlimited" for infinity. */
number_text quantity_format(double value, texsim_unit unit);

#endif
