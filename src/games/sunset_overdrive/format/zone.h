/* A zone: the models placed in one part of the city. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_ZONE_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_ZONE_H

#include "base/arena.h"
#include "games/sunset_overdrive/format/dat1.h"

#define SUNSET_ZONE_OBJECTS_TAG UINT32_C(0x06ABCAB2)
#define SUNSET_ZONE_PLACEMENTS_TAG UINT32_C(0x6987F172)
#define SUNSET_ZONE_MODELS_TAG UINT32_C(0xC6A5905E)
#define SUNSET_PLACEMENT_MODEL_AT 0x58

#define LIMIT_ZONE_MODELS 65536

/* A model's point (x, y, z) lands at position + x axes[0] + y axes[1] + z axes[2]. */
typedef struct sunset_placement {
    float axes[3][3], position[3];
    uint32_t model; /* an index into the zone's */
} sunset_placement;

typedef struct sunset_zone {
    const char *const *models; /* paths */
    const sunset_placement *placements;
    uint32_t model_count, placement_count;
} sunset_zone;

/* All that `zone` points to is in `memory`. */
bool sunset_zone_read(const dat1 *container, arena *memory, sunset_zone *zone, texsim_error *error);

#endif
