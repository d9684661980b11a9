/* A small install of Forza Horizon, whose every colour can be foretold. */
#ifndef SUPPORT_GROUND_H
#define SUPPORT_GROUND_H

#include "games/forza_horizon/format/geochunk.h"

/* Summer has the cells (0, 0) and (-1, 0), and winter the first.
 *
 * A cell is red, but for the first three splat tiles of its southern row: one is blue, the next
 * turns from red in the west to blue in the east, and the third lists eight layers that are absent
 * and weigh nothing before the blue one. The red of record k is 31 - k of 31, and blue is higher.
 * The modulate map of cell (0, 0) is neutral but for a black north-west block; the other is noise.
 */
typedef enum ground_flaw {
    GROUND_SOUND,
    GROUND_DAMAGED_MAP, /* of cell (-1, 0) */
    GROUND_DAMAGED_TOP  /* of the red layer */
} ground_flaw;

/* Each writes in the scratch folder `name`, and gives the path of what it made. */
const char *ground_install(const char *name, ground_flaw flaw);
const char *ground_scene(const char *name);

/* The content of the files: the splat map of cell (0, 0) and the top file of the red layer. */
byte_span ground_splat_map(void);
byte_span ground_top_file(void);

#endif
