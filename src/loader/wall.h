/* Real time. */
#ifndef LOADER_WALL_H
#define LOADER_WALL_H

/* The longest that a wait goes without asking the monitor. */
#define WALL_POLL_MILLISECONDS 50

/* From an arbitrary start; it never goes back. */
double wall_seconds(void);

#endif
