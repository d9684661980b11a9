/* Writing an asset: sections and strings into a DAT1, and that into its wrapper. */
#ifndef GAMES_SUNSET_OVERDRIVE_DEMO_ASSET_WRITE_H
#define GAMES_SUNSET_OVERDRIVE_DEMO_ASSET_WRITE_H

#include "games/sunset_overdrive/format/asset.h"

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

#endif
