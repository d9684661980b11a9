/* A DDS file and its pixels. */
#include "support/damage.h"
#include "support/textures.h"
#include "texture/dds.h"

FUZZ_TARGET(dds);

FUZZ_TARGET(dds)
{
    texture_info texture;
    return dds_read(input, &texture, error) && decode_end_surfaces(&texture, error);
}
