/* Packing assets into one archive and its layout.csv. */
#include "games/sunset_overdrive/demo/archive_write.h"

#include "games/sunset_overdrive/format/asset.h"

#include <string.h>

/* Four of the game's headings are known; the others are ours. */
#define HEADINGS \
    "Asset Path,Built Path,,File Size,Asset Type,Built Type,,,,Asset ID,,Archive File,Segment " \
    "Offset\r\n"

bool sunset_archive_list(sunset_archive *archive, const char *path, bool stream,
                         texsim_error *error)
{
    buffer *layout = &archive->layout;
    if (layout->size == 0)
        buffer_text(layout, HEADINGS);
    buffer_u8(layout, '"');
    for (const char *c = path; *c; c++)
        buffer_u8(layout, *c == '/' ? '\\' : (uint8_t)*c);
    uint32_t id = sunset_asset_id(path);
    const char *dot = strrchr(path, '.'), *built_type = stream ? "stream" : "built";
    buffer_printf(layout, "\",win/0x%02x/0x%08x.%s,0,%zu,%s,%s,,Yes,Yes,0x%016x,0,%s,%zu\r\n",
                  id >> 24, id, built_type, archive->bytes.size - archive->listed,
                  dot ? dot + 1 : "", built_type, id, SUNSET_FIRST_ARCHIVE, archive->listed);
    archive->listed = archive->bytes.size;
    return buffer_check(&archive->bytes, error) && buffer_check(layout, error);
}

void sunset_archive_free(sunset_archive *archive)
{
    buffer_free(&archive->bytes);
    buffer_free(&archive->layout);
}
