/* A monitor that keeps the warnings it is given. */
#include "support/warnings.h"

#include <stdio.h>
#include <string.h>

static void keep_warning(void *context, const char *message)
{
    warning_log *log = context;
    size_t used = strlen(log->text);
    snprintf(log->text + used, sizeof log->text - used, "%s\n", message);
    log->count++;
}

static bool is_cancelled(void *context)
{
    return ((const warning_log *)context)->cancelled;
}

const texsim_monitor *warning_log_start(warning_log *log)
{
    *log =
        (warning_log){.monitor = {.context = log, .warn = keep_warning, .cancelled = is_cancelled}};
    return &log->monitor;
}
