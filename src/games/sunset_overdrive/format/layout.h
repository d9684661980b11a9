/* layout.csv, which lists where in the archives each asset is. */
#ifndef GAMES_SUNSET_OVERDRIVE_FORMAT_LAYOUT_H
#define GAMES_SUNSET_OVERDRIVE_FORMAT_LAYOUT_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "base/names.h"

#define SUNSET_LAYOUT_NAME "layout.csv"
#define SUNSET_ARCHIVE_FOLDER "assets_archive"

/* The kinds on the way from the city to its textures. Rows of any other are left out. */
typedef enum sunset_kind {
    SUNSET_ZONE,
    SUNSET_MODEL,
    SUNSET_MATERIAL,
    SUNSET_TEMPLATE,
    SUNSET_TEXTURE,
    SUNSET_HD_STREAM,
    SUNSET_KIND_COUNT
} sunset_kind;

/* One copy of an asset. */
typedef struct sunset_entry {
    const char *path; /* with forward slashes */
    sunset_kind kind;
    uint32_t id;
    uint32_t archive; /* an index into the layout's */
    uint64_t offset, size;
    uint64_t line;
} sunset_entry;

/* Starts zeroed, and is freed whether or not parsing succeeded. */
typedef struct sunset_layout {
    ARRAY(sunset_entry) entries; /* by kind, id and line, so an asset's copies are neighbours */
    ARRAY(const char *) archives;
    name_map archive_indices;
    arena text;
} sunset_layout;

/* `name` stands for the file in messages. */
bool sunset_layout_parse(byte_span text, const char *name, sunset_layout *layout,
                         texsim_error *error);
void sunset_layout_free(sunset_layout *layout);

/* The asset's copies are `*count` entries from the index returned. */
size_t sunset_layout_find(const sunset_layout *layout, sunset_kind kind, const char *path,
                          size_t *count);

#endif
