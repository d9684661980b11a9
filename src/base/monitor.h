/* Calling a monitor that may be NULL. */
#ifndef BASE_MONITOR_H
#define BASE_MONITOR_H

#include "texsim/error.h"
#include "texsim/monitor.h"

void monitor_warn(const texsim_monitor *monitor, const char *format, ...) TEXSIM_PRINTF(2, 3);

/* Reports progress, and fails if the caller has cancelled. */
bool monitor_progress(const texsim_monitor *monitor, const char *task, uint64_t done,
                      uint64_t total, texsim_error *error);

#endif
