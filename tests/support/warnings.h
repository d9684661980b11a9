/* A monitor that keeps the warnings it is given. */
#ifndef SUPPORT_WARNINGS_H
#define SUPPORT_WARNINGS_H

#include "texsim/monitor.h"

typedef struct warning_log {
    texsim_monitor monitor;
    size_t count;
    char text[16384]; /* a line each, for as many as fit */
    bool cancelled;   /* what the monitor answers */
} warning_log;

/* Empties the log, which must not move afterwards, and gives its monitor. */
const texsim_monitor *warning_log_start(warning_log *log);

#endif
