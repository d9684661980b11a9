/* The bytes of a sliding window of time. */
#ifndef ENGINE_RATE_WINDOW_H
#define ENGINE_RATE_WINDOW_H

#include "base/array.h"

typedef struct timed_bytes {
    double time;
    uint64_t bytes;
} timed_bytes;

/* Starts zeroed. */
typedef struct rate_window {
    double seconds; /* its length; 0 means 1 */
    ARRAY(timed_bytes) entries;
    size_t first;   /* those before it have left the window */
    uint64_t bytes; /* in the window that ends at the last time added */
} rate_window;

/* Time must not decrease. */
bool rate_window_add(rate_window *window, double time, uint64_t bytes, texsim_error *error);
void rate_window_free(rate_window *window);

#endif
