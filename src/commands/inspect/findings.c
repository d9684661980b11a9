/* Keeping what a kind finds: facts, raw bytes, pictures and textures. */
#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"
#include "base/text.h"
#include "commands/inspect/inspection.h"
#include "draw/png.h"
#include "io/file.h"
#include "io/path.h"
#include "texture/content_key.h"

#include <stdlib.h>
#include <string.h>

/* Leaves room for a suffix within any file system's 255. */
enum { MAX_NAME_BYTES = 200 };

bool inspect_add_facts(inspection *run, json_t *object, texsim_error *error)
{
    return json_object_update_new(run->facts, object) == 0 || FAIL_MEMORY(error);
}

bool inspect_add_row(inspection *run, const char *table, json_t *row, texsim_error *error)
{
    if (!json_object_get(run->facts, table))
        json_object_set_new(run->facts, table, json_array());
    return json_array_append_new(json_object_get(run->facts, table), row) == 0 ||
           FAIL_MEMORY(error);
}

bool inspect_read_companion(const inspection *run, const char *path, buffer *out,
                            texsim_error *error)
{
    return file_spare(path, run->options->raw, error) &&
           file_read(path, LIMIT_DECODED_BYTES, out, error);
}

bool inspect_in_folder(const inspection *run)
{
    return run->in_folder;
}

const inspect_file *inspect_other(const inspection *run)
{
    return run->other;
}

const texsim_monitor *inspect_monitor(const inspection *run)
{
    return run->monitor;
}

const char *inspect_stem(inspection *run, const char *name, const char *ending, texsim_error *error)
{
    size_t cut = text_ends_with_folded(name, ending) ? strlen(ending) : 0;
    return arena_text_sized(&run->text, name, strlen(name) - cut, error);
}

bool inspect_wants_raw(const inspection *run)
{
    return run->options->raw != NULL;
}

bool inspect_set_raw(inspection *run, byte_span bytes, texsim_error *error)
{
    run->has_raw = true;
    run->raw.size = 0;
    buffer_append(&run->raw, bytes.data, bytes.size);
    return buffer_check(&run->raw, error);
}

bool inspect_wants_pictures(const inspection *run)
{
    return run->pictures != NULL;
}

/* A name from inside a stranger's file becomes one plain, visible file name on any system. */
static char *safe_name(arena *memory, const char *name, texsim_error *error)
{
    byte_span bytes = span_of_text(path_name(name));
    bytes.size = text_valid_length((byte_span){bytes.data, MIN(bytes.size, MAX_NAME_BYTES)});
    if (bytes.size == 0)
        bytes = span_of_text("unnamed");
    char *safe = arena_text_sized(memory, (const char *)bytes.data, bytes.size, error);
    for (char *c = safe; c && *c; c++)
        if ((uint8_t)*c < ' ' || strchr("\x7F\"*:<>?|~", *c) || (c == safe && strchr(".- ", *c)))
            *c = '_';
    return safe;
}

/* No safe name has a tilde, so the second try is unique. */
static const char *unique_file_name(inspection *run, const char *name, texsim_error *error)
{
    const char *safe = safe_name(&run->text, name, error);
    if (!safe)
        return NULL;
    if (name_map_find(&run->picture_names, safe) != TEXSIM_NONE)
        return arena_printf(&run->text, error, "%s~%zu.png", safe, run->picture_count + 1);
    return name_map_add(&run->picture_names, safe, 0, NULL, error)
               ? arena_printf(&run->text, error, "%s.png", safe)
               : NULL;
}

bool inspect_add_picture(inspection *run, const char *name, const image *picture,
                         texsim_error *error)
{
    const char *file_name = unique_file_name(run, name, error);
    buffer png = {0};
    bool ok = file_name && image_encode_png(picture, &png, error) &&
              output_set_put(run->pictures, file_name, buffer_span(&png), error);
    buffer_free(&png);
    run->picture_count++;
    return ok && inspect_add_row(run, "pictures",
                                 json_pack("{s:s, s:i, s:i}", "file", file_name, "width",
                                           (int)picture->width, "height", (int)picture->height),
                                 error);
}

/* Listing and drawing a texture. */

enum { CROSS_COLUMNS = 4, CROSS_ROWS = 3 };

bool inspect_is_filtered(const inspection *run)
{
    return run->options->only != NULL;
}

bool inspect_takes(const inspection *run, const char *name)
{
    return !run->options->only || text_matches(run->options->only, name);
}

texture_place inspect_place(const inspection *run, uint32_t mip)
{
    uint32_t face = run->options->face;
    return (texture_place){mip, face == TEXSIM_NONE ? 0 : face, run->options->slice};
}

/* +Y above; -X, +Z, +X and -Z in a row; -Y below. */
static bool draw_cross(const texture_info *cube, texture_place place, image *cross,
                       texsim_error *error)
{
    static const struct {
        uint32_t column, row;
    } cells[TEXTURE_CUBE_FACES] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    if (!image_create(cross, pixel_mip_side(cube->width, place.mip) * CROSS_COLUMNS,
                      pixel_mip_side(cube->height, place.mip) * CROSS_ROWS, error))
        return false;
    for (place.face = 0; place.face < TEXTURE_CUBE_FACES; place.face++) {
        image face;
        if (!texture_decode(cube, place, &face, error))
            return false;
        image_paste(cross, cells[place.face].column * face.width,
                    cells[place.face].row * face.height, &face);
        image_free(&face);
    }
    return true;
}

bool inspect_add_view(inspection *run, const char *name, const char *suffix, const image *picture,
                      texsim_error *error)
{
    buffer text = {0};
    buffer_text(&text, name);
    if (run->options->mip > 0)
        buffer_printf(&text, ".mip%u", run->options->mip);
    if (run->options->face != TEXSIM_NONE)
        buffer_printf(&text, ".face%u", run->options->face);
    if (run->options->slice > 0)
        buffer_printf(&text, ".slice%u", run->options->slice);
    buffer_text(&text, suffix);
    char *full_name = buffer_take_text(&text, error);
    bool ok = full_name && inspect_add_picture(run, full_name, picture, error);
    free(full_name);
    return ok;
}

static const char *format_name(const texture_info *texture)
{
    return texture->unknown_format ? texture->unknown_format : pixel_format_name(texture->format);
}

bool inspect_has_place(inspection *run, const char *name, const texture_info *texture,
                       texture_place place)
{
    texture_surface surface;
    if (texture->format == PIXEL_UNKNOWN)
        texsim_fail(&run->undrawn, TEXSIM_ERROR_UNSUPPORTED, "its format (%s) is not decoded",
                    format_name(texture));
    else if (texture_find_surface(texture, place, &surface, &run->undrawn))
        return true;
    error_add_context(&run->undrawn, "%s", name);
    return false;
}

static bool draw(inspection *run, const char *name, const texture_info *texture,
                 texsim_error *error)
{
    texture_place place = inspect_place(run, run->options->mip);
    if (!inspect_has_place(run, name, texture, place))
        return true;
    bool as_cross = texture->shape == TEXTURE_CUBE && run->options->face == TEXSIM_NONE;
    image picture = {0};
    bool ok = monitor_progress(run->monitor, "drawing", run->picture_count, 0, error) &&
              (as_cross ? draw_cross : texture_decode)(texture, place, &picture, error) &&
              inspect_add_view(run, name, "", &picture, error);
    image_free(&picture);
    return ok;
}

static void warn_of_oddities(const inspection *run, const char *name, const texture_info *texture)
{
    if (texture->claimed_mips)
        monitor_warn(run->monitor,
                     "%s: texture %s claims %u mips and has %u whole ones, which are read; its "
                     "header is wrong, or it is cut short",
                     run->path, name, texture->claimed_mips, texture->mips);
    if (texture->format == PIXEL_UNKNOWN)
        monitor_warn(
            run->monitor,
            "%s: the format of texture %s (%s) is not decoded, so it has no size or picture here",
            run->path, name, format_name(texture));
}

bool inspect_add_texture(inspection *run, const char *name, const texture_info *texture,
                         texsim_error *error)
{
    static const char *const shapes[] = {
        [TEXTURE_FLAT] = "2D", [TEXTURE_CUBE] = "cube", [TEXTURE_VOLUME] = "volume"};
    if (!inspect_takes(run, name))
        return true;
    warn_of_oddities(run, name, texture);
    bool is_known = texture->format != PIXEL_UNKNOWN;
    json_t *row = json_pack("{s:o, s:s, s:b, s:s, s:i, s:i, s:i, s:i, s:o}", "name",
                            json_user_text(name), "format", format_name(texture), "srgb",
                            texture->srgb, "shape", shapes[texture->shape], "width",
                            (int)texture->width, "height", (int)texture->height, "slices",
                            (int)texture_slices(texture, 0), "mips", (int)texture->mips, "bytes",
                            is_known ? json_count(texture_size(texture)) : json_null());
    row = json_with(row, "key", is_known ? json_string(content_key_of(texture).text) : json_null());
    return inspect_add_row(run, "textures", row, error) &&
           (!inspect_wants_pictures(run) || draw(run, name, texture, error));
}
