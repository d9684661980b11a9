/* Measuring a whole run of the texsim program. */
#ifndef BENCH_PROCESS_H
#define BENCH_PROCESS_H

#include "bench.h"

/* A child's peak memory starts at its parent's, so the benchmark starts the program through a
 * fresh copy of itself. That copy has this first argument, and its main is process_launch. */
#define PROCESS_LAUNCH_FLAG "--launch"

/* `argv` is the file for the program's output, then the program's own argv. */
int process_launch(char **argv);

#endif
