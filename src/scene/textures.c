/* The sizes of a scene's textures: checking, storing and finding them, and textures.csv. */
#include "scene/textures.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "scene/builder.h"
#include "scene/store.h"
#include "scene/tables.h"
#include "table/csv.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Without a size of its own, the low form starts this many mips down. */
#define DEFAULT_LOW_MIP 2
#define LIMIT_TEXTURE_NAME 1000

pixel_format texture_format_named(const char *name)
{
    pixel_format format = 0;
    while (format < PIXEL_FORMAT_COUNT &&
           !(name && text_equal_folded(pixel_format_name(format), name)))
        format++;
    return format;
}

texsim_texture_form texture_form_from_mip(texsim_texture_form form, uint32_t first)
{
    assert(first < form.mips);
    return (texsim_texture_form){pixel_mip_side(form.width, first),
                                 pixel_mip_side(form.height, first), form.mips - first,
                                 form.format};
}

uint32_t texture_form_first_within(texsim_texture_form form, uint32_t width, uint32_t height)
{
    uint32_t mip = 0;
    while (mip + 1 < form.mips &&
           (pixel_mip_side(form.width, mip) > width || pixel_mip_side(form.height, mip) > height))
        mip++;
    return mip;
}

uint64_t texture_form_bytes(texsim_texture_form form)
{
    pixel_format format = texture_format_named(form.format);
    uint64_t bytes = 0;
    for (uint32_t mip = 0; mip < form.mips; mip++)
        bytes += pixel_surface_size(format, pixel_mip_side(form.width, mip),
                                    pixel_mip_side(form.height, mip));
    return bytes;
}

texsim_texture_form texture_drawn_at(const texsim_scene *scene, const texsim_texture *texture,
                                     texsim_level level)
{
    bool has_both = scene->assets[texture->asset].forms[TEXSIM_FULL].exists;
    return texture->forms[has_both ? level : TEXSIM_FULL];
}

static bool refuse_format(const char *prefix, const char *name, texsim_error *error)
{
    text_list known = {0};
    for (pixel_format format = 0; format < PIXEL_FORMAT_COUNT; format++)
        text_list_add(&known, pixel_format_name(format));
    return FAIL(error, TEXSIM_ERROR_INPUT, "%sformat \"%s\" is unknown; give one of %s", prefix,
                name ? name : "", known.text);
}

/* `prefix` starts the names of the form's columns. The format gets its own spelling. */
static bool check_form(texsim_texture_form *form, const char *prefix, texsim_error *error)
{
    uint32_t longer = MAX(form->width, form->height);
    if (form->width == 0 || form->height == 0 || longer > LIMIT_TEXTURE_SIDE)
        return FAIL(error, TEXSIM_ERROR_INPUT, "%swidth and %sheight must both be from 1 to %d",
                    prefix, prefix, LIMIT_TEXTURE_SIDE);
    if (form->mips == 0 || form->mips > pixel_full_mip_count(longer))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "%smips is %" PRIu32 ", and a side of %" PRIu32 " has from 1 to %" PRIu32,
                    prefix, form->mips, longer, pixel_full_mip_count(longer));
    pixel_format format = texture_format_named(form->format);
    if (format == PIXEL_FORMAT_COUNT)
        return refuse_format(prefix, form->format, error);
    form->format = pixel_format_name(format);
    return true;
}

static void fill_low_form(texsim_texture_form *low, texsim_texture_form full)
{
    if (low->width == 0 && low->height == 0) {
        low->width = pixel_mip_side(full.width, DEFAULT_LOW_MIP);
        low->height = pixel_mip_side(full.height, DEFAULT_LOW_MIP);
    }
    if (low->mips == 0)
        low->mips = MIN(full.mips - texture_form_first_within(full, low->width, low->height),
                        pixel_full_mip_count(MAX(low->width, low->height)));
    if (!low->format || !*low->format)
        low->format = full.format;
}

typedef struct texture_key {
    char text[LIMIT_TEXTURE_NAME + 16];
} texture_key;

static texture_key key_of(uint32_t asset, const char *name)
{
    texture_key key;
    snprintf(key.text, sizeof key.text, "%" PRIu32 " %s", asset, name ? name : "");
    return key;
}

bool texsim_scene_add_texture(texsim_scene *scene, const texsim_texture *texture,
                              texsim_error *error)
{
    scene_store *store = store_of(scene);
    texsim_texture row = *texture;
    if (!scene_check_index("asset", row.asset, scene->asset_count, error) ||
        !check_form(&row.forms[TEXSIM_FULL], "", error))
        return false;
    fill_low_form(&row.forms[TEXSIM_LOW], row.forms[TEXSIM_FULL]);
    if (!check_form(&row.forms[TEXSIM_LOW], "low_", error))
        return false;
    if (row.name && strlen(row.name) > LIMIT_TEXTURE_NAME)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "the texture's name is past the limit of %d bytes; shorten it",
                    LIMIT_TEXTURE_NAME);

    uint32_t index = scene->texture_count, held = index;
    const char *key = arena_text(&store->names, key_of(row.asset, row.name).text, error);
    if (!store_publish(store, key && store_keep_text(&store->memory, &row.name, error) &&
                                  ARRAY_RESERVE(&store->textures, index + 1, error) &&
                                  name_map_add(&store->texture_keys, key, index, &held, error)))
        return false;
    if (held != index)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "texture \"%s\" of asset \"%s\" is defined twice; rename or remove one (letter "
                    "case does not count)",
                    row.name ? row.name : "", scene->assets[row.asset].name);
    store->extras.items[row.asset].last_texture = index;
    store->extras.items[row.asset].texture_count++;
    return store_publish(store, ARRAY_PUSH(&store->textures, row, error));
}

uint32_t texsim_scene_find_texture(const texsim_scene *scene, const texsim_slot *slot)
{
    if (slot->asset >= scene->asset_count)
        return TEXSIM_NONE;
    const asset_extras *asset = &view_of(scene)->extras.items[slot->asset];
    if (asset->texture_count <= 1)
        return asset->texture_count ? asset->last_texture : TEXSIM_NONE;
    return name_map_find(&view_of(scene)->texture_keys, key_of(slot->asset, slot->texture).text);
}

/* textures.csv. The low form's columns follow the full form's, in the same order. */

enum { ASSET, TEXTURE, WIDTH, HEIGHT, MIPS, FORMAT, FORM_COLUMNS = FORMAT - TEXTURE };

static const table_column columns[] = {
    [ASSET] = {.name = "asset", .required = true, .is_name = true},
    [TEXTURE] = {.name = "texture"},
    [WIDTH] = {.name = "width", .required = true},
    [HEIGHT] = {.name = "height", .required = true},
    [MIPS] = {.name = "mips", .required = true},
    [FORMAT] = {.name = "format", .required = true},
    {.name = "low_width"},
    {.name = "low_height"},
    {.name = "low_mips"},
    {.name = "low_format"},
};

static bool read_form(table *t, size_t shift, texsim_texture_form *form, texsim_error *error)
{
    uint64_t width = 0, height = 0, mips = 0;
    bool ok = table_optional_count(t, WIDTH + shift, LIMIT_TEXTURE_SIDE, &width, error) &&
              table_optional_count(t, HEIGHT + shift, LIMIT_TEXTURE_SIDE, &height, error) &&
              table_optional_count(t, MIPS + shift, LIMIT_TEXTURE_SIDE, &mips, error);
    *form = (texsim_texture_form){(uint32_t)width, (uint32_t)height, (uint32_t)mips,
                                  table_text(t, FORMAT + shift)};
    return ok;
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    texsim_scene *scene = context;
    texsim_texture texture = {.asset = texsim_scene_find_asset(scene, table_text(t, ASSET)),
                              .name = table_text(t, TEXTURE)};
    if (texture.asset == TEXSIM_NONE)
        return TABLE_FAIL(t, ASSET, error,
                          "is not in assets.csv; add it there, or correct the name");
    return read_form(t, 0, &texture.forms[TEXSIM_FULL], error) &&
           read_form(t, FORM_COLUMNS, &texture.forms[TEXSIM_LOW], error) &&
           texsim_scene_add_texture(scene, &texture, error);
}

static bool read_textures(texsim_scene *scene, const table_source *source, texsim_error *error)
{
    const table_format format = {
        .columns = columns, .column_count = COUNT_OF(columns), .row = read_row};
    return table_read_source(source, &format, scene, error);
}

static void write_form(buffer *out, texsim_texture_form form)
{
    csv_count(out, form.width);
    csv_count(out, form.height);
    csv_count(out, form.mips);
    csv_text(out, form.format);
}

static bool write_textures(const texsim_scene *scene, buffer *out, output_file *file,
                           texsim_error *error)
{
    csv_header(out,
               "asset,texture,width,height,mips,format,low_width,low_height,low_mips,low_format");
    for (uint32_t i = 0; i < scene->texture_count; i++) {
        const texsim_texture *texture = &scene->textures[i];
        const texsim_asset *asset = &scene->assets[texture->asset];
        csv_text(out, asset->name);
        csv_text(out, texture->name);
        write_form(out, texture->forms[TEXSIM_FULL]);
        texsim_texture_form low = texture->forms[TEXSIM_LOW], usual = {0};
        fill_low_form(&usual, texture->forms[TEXSIM_FULL]);
        /* An asset with one form has no low shape, unless one was given for repackaging. */
        if (asset->forms[TEXSIM_FULL].exists || low.width != usual.width ||
            low.height != usual.height || low.mips != usual.mips || low.format != usual.format)
            write_form(out, low);
        else
            for (int column = 0; column < FORM_COLUMNS; column++)
                csv_empty(out);
        csv_end_row(out);
        if (!csv_spill(out, file, error))
            return false;
    }
    return true;
}

static bool has_no_textures(const texsim_scene *scene)
{
    return scene->texture_count == 0;
}

const scene_table scene_textures_table = {.file = "textures.csv",
                                          .optional = true,
                                          .is_empty = has_no_textures,
                                          .read = read_textures,
                                          .write = write_textures};
