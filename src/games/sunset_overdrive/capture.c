/* Matching a frame capture with a Sunset Overdrive scene. Its files do not name their textures. */
#include "base/error.h"
#include "commands/validate/capture_rules.h"
#include "games/sunset_overdrive/format/texture.h"
#include "games/sunset_overdrive/game.h"

static bool read_sd_key(key_reader *r, uint32_t asset, buffer *out, texsim_error *error)
{
    byte_span file;
    sunset_texture texture;
    if (!form_reader_read(r->forms, asset, TEXSIM_LOW, &file, error) ||
        !sunset_texture_read(file, &r->pixels, &texture, error))
        return false;
    key_list_end_entry(out, &texture.sd);
    return true;
}

/* An HD stream is bare pixels, and the SD asset describes them. */
static bool read_hd_key(key_reader *r, uint32_t asset, buffer *out, texsim_error *error)
{
    if (!r->scene->assets[asset].forms[TEXSIM_LOW].file)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its size is in the SD asset; give a low_file");
    byte_span file;
    sunset_texture texture;
    if (!form_reader_read(r->forms, asset, TEXSIM_LOW, &file, error) ||
        !sunset_texture_read_header(file, &texture, error))
        return false;
    if (texture.hd_length == 0)
        return FAIL(error, TEXSIM_ERROR_INPUT, "its SD asset declares no HD stream");
    if (!form_reader_read(r->forms, asset, TEXSIM_FULL, &texture.hd.pixels, error))
        return false;
    key_list_end_entry(out, &texture.hd);
    return true;
}

static bool read_keys(key_reader *r, uint32_t asset, texsim_level form, buffer *out,
                      texsim_error *error)
{
    return form == TEXSIM_LOW ? read_sd_key(r, asset, out, error)
                              : read_hd_key(r, asset, out, error);
}

const capture_rules sunset_overdrive_capture = {
    .read_keys = read_keys,
    .full_keys_need_low_file = true,
    .policy.assumption = {"screen-height",
                          "HD is wanted where the SD top mip would be magnified on screen"},
};
