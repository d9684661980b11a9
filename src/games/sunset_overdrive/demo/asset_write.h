/* Writing assets and packing them into an archive, for the demo and the tests. */
#ifndef GAMES_SUNSET_OVERDRIVE_DEMO_ASSET_WRITE_H
#define GAMES_SUNSET_OVERDRIVE_DEMO_ASSET_WRITE_H

#include "base/bytes.h"
#include "games/sunset_overdrive/format/asset.h"
#include "games/sunset_overdrive/format/world.h"

#define SUNSET_DRAFT_SECTIONS 8

/* Start it with `type` and `section_count`, which decides where the strings lie. */
typedef struct sunset_draft {
    uint32_t type;
    uint32_t section_count, sections_begun;
    uint32_t tags[SUNSET_DRAFT_SECTIONS];
    buffer sections[SUNSET_DRAFT_SECTIONS];
    buffer strings;
} sunset_draft;

/* The next section, to append to. Call it `section_count` times. */
buffer *sunset_draft_section(sunset_draft *draft, uint32_t tag);
/* Gives the offset by which a section refers to the string. */
uint32_t sunset_draft_string(sunset_draft *draft, const char *text);

/* Appends the asset, with `tail` after its DAT1, and frees the draft. */
bool sunset_draft_finish(sunset_draft *draft, byte_span tail, bool compress, buffer *out,
                         texsim_error *error);

/* Zones, models and materials. Each function appends one LZ4 asset. */

bool sunset_zone_write(const sunset_zone *zone, buffer *out, texsim_error *error);

/* One without a template's path is written as a template. */
bool sunset_material_write(const sunset_material *material, buffer *out, texsim_error *error);

/* A mesh in the shape of a box, within 127 m of its model's origin. */
typedef struct sunset_cuboid {
    const char *material;
    float min[3], max[3];
    float span; /* the metres that one unit of UV covers */
} sunset_cuboid;

bool sunset_model_write(const sunset_cuboid *meshes, uint32_t count, buffer *out,
                        texsim_error *error);

#define SUNSET_FIRST_ARCHIVE "g00s000"

/* Starts zeroed. */
typedef struct sunset_archive {
    buffer bytes, layout;
    size_t listed; /* how many of the bytes have a row in the layout */
} sunset_archive;

/* Gives the bytes appended since the last call a row, as the asset at `path` or its HD stream. */
bool sunset_archive_list(sunset_archive *archive, const char *path, bool stream,
                         texsim_error *error);

void sunset_archive_free(sunset_archive *archive);

#endif
