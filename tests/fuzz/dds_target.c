/* A DDS file and its pixels. */
#include "format/dds.h"
#include "support/damage.h"
#include "support/textures.h"

FUZZ_TARGET(dds);

FUZZ_TARGET(dds)
{
    texture_info texture;
    return dds_read(input, &texture, error) && decode_end_surfaces(&texture, error);
}
