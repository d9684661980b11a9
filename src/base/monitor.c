/* Calling a monitor that may be NULL. */
#include "base/monitor.h"

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>

void monitor_warn(const texsim_monitor *monitor, const char *format, ...)
{
    if (!monitor || !monitor->warn)
        return;
    char raw[TEXSIM_ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);

    char message[TEXSIM_ERROR_TEXT_SIZE];
    text_escape(message, sizeof message, raw);
    monitor->warn(monitor->context, message);
}

bool monitor_progress(const texsim_monitor *monitor, const char *task, uint64_t done,
                      uint64_t total, texsim_error *error)
{
    if (!monitor)
        return true;
    if (monitor->cancelled && monitor->cancelled(monitor->context))
        return FAIL(error, TEXSIM_ERROR_CANCELLED, "interrupted");
    if (monitor->progress)
        monitor->progress(monitor->context, task, done, total);
    return true;
}
