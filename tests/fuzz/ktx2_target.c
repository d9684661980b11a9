/* A KTX2 file, its levels and its pixels. */
#include "support/damage.h"
#include "support/textures.h"
#include "texture/ktx2.h"

FUZZ_TARGET(ktx2);

FUZZ_TARGET(ktx2)
{
    ktx2_header header;
    decompressor d = {0};
    buffer levels = {0};
    texture_info texture;
    bool ok = ktx2_read_header(input, input.size, &header, error) &&
              ktx2_decode(&d, input, &header, &levels, error) &&
              ktx2_arrange(&header, &levels, &texture, error) &&
              decode_end_surfaces(&texture, error);
    decompressor_free(&d);
    buffer_free(&levels);
    return ok;
}
