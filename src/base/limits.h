/* The stated limits on input. Each is well above real use and is checked before memory is
 * reserved. A count in a file is also held to what the file's size can contain. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

#include <stdint.h>

#define KIB UINT64_C(1024)
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)

#define LIMIT_DECODED_BYTES (1 * GIB) /* of one game file, stored or decoded */
#define LIMIT_TEXT_BYTES (512 * MIB)  /* of a JSON or XML file, which is read whole */
#define LIMIT_CELL_BYTES (64 * KIB)   /* of one cell of a table */
#define LIMIT_NESTING 8               /* of wrappers, archives and entropy-coded arrays */
#define LIMIT_ENTRIES 4000000         /* in one archive, package or layout */
#define LIMIT_TEXTURE_SIDE 32768
#define LIMIT_ROWS 100000000 /* of one table */
#define LIMIT_FRAMES 250000000
#define LIMIT_FORM_BYTES (64 * GIB) /* so that a sum over all assets fits 64 bits */
#define LIMIT_METRES 1e9
#define LIMIT_THREADS 256
#define LIMIT_SWEEP_RUNS 100000

#endif
