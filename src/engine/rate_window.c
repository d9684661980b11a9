/* The bytes of a sliding window of time. */
#include "engine/rate_window.h"

#include "texsim/trace.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool rate_window_add(rate_window *window, double time, uint64_t bytes, texsim_error *error)
{
    timed_bytes *entries = window->entries.items;
    assert(window->entries.count == 0 || time >= entries[window->entries.count - 1].time);
    double cutoff = time - (window->seconds > 0 ? window->seconds : 1) + TEXSIM_TIME_EPSILON;
    while (window->first < window->entries.count && entries[window->first].time <= cutoff)
        window->bytes -= entries[window->first++].bytes;
    if (bytes == 0)
        return true;

    if (window->first > window->entries.count / 2) {
        window->entries.count -= window->first;
        memmove(entries, entries + window->first, window->entries.count * sizeof *entries);
        window->first = 0;
    }
    window->bytes += bytes;
    return ARRAY_PUSH(&window->entries, ((timed_bytes){time, bytes}), error);
}

void rate_window_free(rate_window *window)
{
    free(window->entries.items);
}
