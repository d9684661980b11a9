/* A .texture of any of the games. The same bytes then stand for its HD stream. */
#include "games/sunset_overdrive/format/texture.h"
#include "support/damage.h"
#include "support/textures.h"

FUZZ_TARGET(sunset_texture);

FUZZ_TARGET(sunset_texture)
{
    sunset_texture header, whole;
    buffer scratch = {0};
    bool has_header = sunset_texture_read_header(input, &header, error);
    bool ok = sunset_texture_read(input, &scratch, &whole, error) &&
              decode_end_surfaces(&whole.sd, error);
    if (ok && has_header && header.hd_length > 0) {
        if (sunset_texture_read_hd(input, header.hd_length, &scratch, &header.hd.pixels, error))
            ok = decode_end_surfaces(&header.hd, error);
        else
            ok = error->code != TEXSIM_ERROR_MEMORY;
    }
    buffer_free(&scratch);
    return ok;
}
