/* Pictures of the clipmap, seen from above with north at the top. Each function creates `picture`.
 */
#ifndef GAMES_FORZA_HORIZON_PICTURES_H
#define GAMES_FORZA_HORIZON_PICTURES_H

#include "games/forza_horizon/compositing/compositor.h"

enum { GROUND_PICTURE_SIDE = RING_TEXELS / 2 };

/* One ring, unwrapped, a pixel for each texel. Stale tiles are transparent. */
bool clipmap_draw_ring(const clipmap *ground, uint32_t number, image *picture, texsim_error *error);

/* The area of one ring, as the pixel shader would draw it from all of them. */
bool clipmap_draw_ground(const clipmap *ground, uint32_t number, image *picture,
                         texsim_error *error);

#endif
