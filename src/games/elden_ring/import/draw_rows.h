/* From a placed part to its draw parameters. */
#ifndef GAMES_ELDEN_RING_IMPORT_DRAW_ROWS_H
#define GAMES_ELDEN_RING_IMPORT_DRAW_ROWS_H

#include "games/elden_ring/import/importer.h"

/* Gives the scene, by id, the rows that the parts with a model in it use, and lists the links that
 * are broken. */
bool draw_rows_add(importer *im, texsim_error *error);

/* After that, a part's index among the scene's rows, or TEXSIM_NONE. */
uint32_t draw_rows_find(const importer *im, const import_map *map, const msb_part *part);

#endif
