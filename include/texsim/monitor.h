/* How a long call reports to its caller, since the library never prints. */
#ifndef TEXSIM_MONITOR_H
#define TEXSIM_MONITOR_H

#include "texsim/api.h"

TEXSIM_BEGIN

/* The monitor and each of its functions may be NULL. They run on the thread that made the call. */
typedef struct texsim_monitor {
    /* Passed to each function. */
    void *context;
    /* Something is probably wrong, and the call goes on. The text lasts until this returns. */
    void (*warn)(void *context, const char *message);
    /* `done` of the task's `total` steps are over. */
    void (*progress)(void *context, const char *task, uint64_t done, uint64_t total);
    /* Once this returns true, the call fails with TEXSIM_ERROR_CANCELLED. */
    bool (*cancelled)(void *context);
    TEXSIM_RESERVED(8);
} texsim_monitor;

TEXSIM_END
#endif
