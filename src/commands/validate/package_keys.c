/* The keys of a TPF's textures, and of Sunset Overdrive's SD assets and HD streams. */
#include "commands/validate/package_keys.h"

#include "base/error.h"
#include "games/elden_ring/format/tpf.h"
#include "games/sunset_overdrive/format/texture.h"
#include "texture/content_key.h"

#include <string.h>

static bool is_sunset(const texsim_scene *scene)
{
    return strcmp(scene->game, "sunset-overdrive") == 0;
}

/* Ends the name that was appended before it. */
static void append_key(const texture_info *texture, buffer *out)
{
    buffer_u8(out, 0);
    buffer_text(out, content_key_of(texture).text);
    buffer_u8(out, 0);
}

static bool read_tpf(package_reader *r, uint32_t asset, texsim_level form, buffer *out,
                     texsim_error *error)
{
    byte_span file;
    tpf_package package;
    if (!form_reader_read(r->forms, asset, form, &file, error) || !tpf_open(file, &package, error))
        return false;
    for (uint32_t i = 0; i < package.count; i++) {
        tpf_entry entry;
        if (!tpf_next(&package, &entry, error) || !tpf_append_name(&entry, out, error))
            return false;
        append_key(&entry.texture, out);
    }
    return true;
}

static bool read_sd(package_reader *r, uint32_t asset, buffer *out, texsim_error *error)
{
    byte_span file;
    sunset_texture texture;
    if (!form_reader_read(r->forms, asset, TEXSIM_LOW, &file, error) ||
        !sunset_texture_read(file, &r->pixels, &texture, error))
        return false;
    append_key(&texture.sd, out);
    return true;
}

/* An HD stream is bare pixels, and the SD asset describes them. */
static bool read_hd(package_reader *r, const texsim_scene *scene, uint32_t asset, buffer *out,
                    texsim_error *error)
{
    if (!scene->assets[asset].forms[TEXSIM_LOW].file)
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
    append_key(&texture.hd, out);
    return true;
}

bool package_keys_read(package_reader *r, const texsim_scene *scene, uint32_t asset,
                       texsim_level form, buffer *out, texsim_error *error)
{
    if (!r->forms)
        r->forms = form_reader_create(scene, error);
    if (!r->forms)
        return false;
    bool ok = !is_sunset(scene)    ? read_tpf(r, asset, form, out, error)
              : form == TEXSIM_LOW ? read_sd(r, asset, out, error)
                                   : read_hd(r, scene, asset, out, error);
    if (!ok)
        return FAIL_FROM(error, scene->assets[asset].forms[form].file);
    return buffer_check(out, error);
}

void package_reader_free(package_reader *r)
{
    form_reader_free(r->forms);
    buffer_free(&r->pixels);
}

bool package_keys_need_low_form(const texsim_scene *scene, texsim_level form)
{
    return is_sunset(scene) && form == TEXSIM_FULL;
}
