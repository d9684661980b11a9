/* Real time. */
#ifndef LOADER_WALL_H
#define LOADER_WALL_H

#include <uv.h>

/* The longest that a wait goes without asking the monitor. */
#define WALL_POLL_MILLISECONDS 50

/* From an arbitrary start; it never goes back. */
static inline double wall_seconds(void)
{
    return (double)uv_hrtime() * 1e-9;
}

#endif
