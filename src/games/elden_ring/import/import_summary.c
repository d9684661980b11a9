/* What an import tells the person who ran it, and the notes that tell whoever reads a later result.
 */
#include "games/elden_ring/import/importer.h"

#include "base/monitor.h"
#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>

#define MOST_UNUSED_SHOWN 3

static void put_line_if_any(buffer *out, size_t count, const char *noun, const char *rest)
{
    if (count == 0)
        return;
    buffer_text(out, "           ");
    buffer_count(out, count, noun);
    buffer_printf(out, " %s\n", rest);
}

static void put_maps(const importer *im, buffer *out)
{
    const texsim_placement *placement = &im->scene->placement;
    buffer_text(out, "Maps       ");
    buffer_count(out, im->maps.count, "map");
    if (placement->frame[0] == 'm')
        buffer_printf(out, ", in the frame of %s\n", placement->frame);
    else
        buffer_printf(out, ", in the open world of area %u\n", placement->area);
    put_line_if_any(out, im->skipped_maps.alternates, "alternate tile", "skipped");
    put_line_if_any(out, im->skipped_maps.unplayed, "map",
                    "skipped: far scenery, endings and later states");
    put_line_if_any(out, im->skipped_maps.other_world, "map", "of the other open world skipped");
}

static void put_instances(const importer *im, buffer *out)
{
    buffer_text(out, "Instances  ");
    buffer_count(out, im->parts.assets, "asset");
    buffer_text(out, " and ");
    buffer_count(out, im->parts.map_pieces, "map piece");
    buffer_text(out, ", of ");
    buffer_count(out, im->scene->model_count, "model");
    buffer_text(out, "\n");
    put_line_if_any(out, im->parts.stand_ins, "stand-in", "among them: 2 m cubes without textures");
    put_line_if_any(out, im->parts.without_row, "instance", "with no draw row, never switching");
    put_line_if_any(out, im->parts.left_out, "part",
                    "left out because the model is missing; --stand-in keeps them");
    put_line_if_any(out, im->parts.copies, "map piece",
                    "of larger tiles skipped as distant copies");
}

static void put_textures(const texsim_scene *scene, buffer *out)
{
    double bytes[2] = {0, 0};
    for (uint32_t i = 0; i < scene->asset_count; i++)
        for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++)
            bytes[form] += (double)scene->assets[i].forms[form].bytes;
    buffer_text(out, "Textures   ");
    buffer_count(out, scene->asset_count, "package");
    buffer_printf(out, ": %s full, %s low\n", number_format_bytes(bytes[TEXSIM_FULL]).text,
                  number_format_bytes(bytes[TEXSIM_LOW]).text);
}

static void put_spans(const importer *im, buffer *out)
{
    if (im->scene_slots.total == 0)
        return;
    buffer_printf(out, "Spans      for %s of ",
                  number_format_count(im->scene_slots.with_span).text);
    buffer_count(out, im->scene_slots.total, "slot");
    buffer_printf(out, "; the tiling is guessed for %s\n",
                  number_format_count(im->scene_slots.guessed).text);
}

/* Shows the first few unused files of a mod that are, or are not, needed. */
static void put_unused(const importer *im, uint32_t layer, bool is_ignored, size_t *listed,
                       buffer *out)
{
    for (size_t i = 0; i < im->mod_files.count; i++) {
        const mod_file *file = &im->mod_files.items[i];
        if (file->file.layer != layer || file->is_ignored != is_ignored ||
            !mod_file_is_listed(file) || ++*listed > MOST_UNUSED_SHOWN)
            continue;
        buffer_printf(out, "           %s: ", mod_fate_name(file->fate));
        buffer_escaped(out, file->file.relative);
        buffer_text(out, "\n");
    }
}

/* Gives how many texture files a mod has. */
static size_t count_texture_files(const importer *im, uint32_t layer, size_t *used)
{
    size_t textures = *used = 0;
    for (size_t i = 0; i < im->mod_files.count; i++) {
        const mod_file *file = &im->mod_files.items[i];
        bool counts = file->file.layer == layer && file->holds_textures;
        textures += counts;
        *used += counts && file->fate == MOD_FILE_USED;
    }
    return textures;
}

static void put_mod(const importer *im, uint32_t layer, buffer *out)
{
    size_t used, textures = count_texture_files(im, layer, &used), listed = 0;
    buffer_text(out, "Mod        ");
    buffer_escaped(out, install_layer_path(im->source->game, layer));
    if (textures == 0) {
        buffer_text(out, ": it has no texture files");
    } else {
        buffer_printf(out, ": the scene uses %s of its ", number_format_count(used).text);
        buffer_count(out, textures, "texture file");
    }
    buffer_text(out, "\n");
    put_unused(im, layer, true, &listed, out);
    put_unused(im, layer, false, &listed, out);
    if (listed > MOST_UNUSED_SHOWN)
        buffer_printf(out, "           and %s more, in " UNUSED_FILE_NAME "\n",
                      number_format_count(listed - MOST_UNUSED_SHOWN).text);
}

static void put_assumed(const importer *im, buffer *out)
{
    bool has_tile = false;
    for (size_t i = 0; i < im->maps.count; i++)
        has_tile |= map_is_tile(im->maps.items[i].id);
    buffer_text(out, "Assumed    every part is shown, though the game's scripts hide some\n");
    if (has_tile)
        buffer_printf(out, "           a 256 m tile is loaded within %s m (--tile-range)\n",
                      number_format(importer_tile_range(im)).text);
    put_line_if_any(out, im->split_texture_count, "texture",
                    "of split binders, each switching with its _l member");
    if (im->parts.in_dungeon_range > 0)
        buffer_printf(out,
                      "           a dungeon's parts are loaded within %s m (--dungeon-range)\n",
                      number_format(importer_dungeon_range(im)).text);
}

char *importer_summary(const importer *im, const char *directory, texsim_error *error)
{
    buffer out = {0};
    put_maps(im, &out);
    put_instances(im, &out);
    put_textures(im->scene, &out);
    put_spans(im, &out);
    for (uint32_t layer = INSTALL_BASE + 1; layer < install_layer_count(im->source->game); layer++)
        put_mod(im, layer, &out);
    put_assumed(im, &out);
    if (missing_count(&im->missing, NULL) > 0) {
        buffer_text(&out, "\nMissing (all are listed in " MISSING_FILE_NAME "):\n");
        missing_summarise(&im->missing, &out);
    }
    if (texsim_incomplete_lowers_memory(&im->incomplete))
        buffer_text(
            &out, "\nThe scene is incomplete, so every memory figure from it is a lower bound.\n");
    buffer_text(&out, "\nWrote ");
    buffer_escaped(&out, directory);
    buffer_text(&out,
                ". If you have no trace to replay, `texsim import trace --tour` makes one.\n");
    return buffer_take_text(&out, error);
}

/* Notes. */

static TEXSIM_PRINTF(4, 5) bool note_if(bool applies, importer *im, texsim_error *error,
                                        const char *format, ...)
{
    if (!applies)
        return true;
    va_list arguments;
    va_start(arguments, format);
    char *note = text_vprintf(error, format, arguments);
    va_end(arguments);
    bool ok = note && texsim_scene_add_note(im->scene, note, error);
    free(note);
    return ok;
}

/* Without this, a pack for other maps would seem to fit. */
static bool note_unused_mod_files(importer *im, texsim_error *error)
{
    for (uint32_t layer = INSTALL_BASE + 1; layer < install_layer_count(im->source->game);
         layer++) {
        size_t used, textures = count_texture_files(im, layer, &used);
        if (!note_if(used < textures, im, error,
                     "The scene uses %s of the %s texture file%s of the mod \"%s\", and the result "
                     "covers no others; " UNUSED_FILE_NAME " has the reasons.",
                     used ? number_format_count(used).text : "NONE",
                     number_format_count(textures).text, textures == 1 ? "" : "s",
                     install_layer_path(im->source->game, layer)))
            return false;
    }
    return true;
}

bool importer_add_notes(importer *im, texsim_error *error)
{
    if (im->is_nightreign)
        monitor_warn(im->source->monitor, "%s", NIGHTREIGN_NOTE);
    bool ok = note_if(im->is_nightreign, im, error, "%s", NIGHTREIGN_NOTE);
    for (size_t i = 0; ok && i < im->source->notes.count; i++)
        ok = texsim_scene_add_note(im->scene, im->source->notes.items[i], error);
    return ok && note_unused_mod_files(im, error) &&
           note_if(im->parts.in_dungeon_range > 0, im, error,
                   "Assumed: a dungeon's parts are loaded within %s m of the camera "
                   "(--dungeon-range at import). "
                   "The game loads a dungeon whole, so import it alone to judge it from inside.",
                   number_format(importer_dungeon_range(im)).text) &&
           note_if(
               im->skipped_maps.other_world > 0, im, error,
               "The scene is area %u alone; it leaves out the other open world and its dungeons.",
               im->request->area) &&
           note_if(im->skipped_maps.unplaced > 0, im, error,
                   "The scene leaves out %s of the matched maps, because their place in the open "
                   "world is not known; " MISSING_FILE_NAME " lists them.",
                   number_format_count(im->skipped_maps.unplaced).text) &&
           note_if(im->without_twin > 0, im, error,
                   "The _l twin is missing for %s of the packages (%s%s). The full form is then "
                   "counted and drawn at every distance; the game may draw nothing from far away.",
                   number_format_count(im->without_twin).text, im->first_without_twin,
                   im->without_twin > 1 ? ", ..." : "") &&
           note_if(im->split_texture_count > 0, im, error,
                   "Assumed: a texture in a split binder (.tpfbdt) is loaded by itself, and the "
                   "member whose name ends in _l is its twin.") &&
           note_if(im->scene_slots.guessed > 0, im, error,
                   "Sharpness depends on a guessed tiling for %s of the models' %s slots.",
                   number_format_count(im->scene_slots.guessed).text,
                   number_format_count(im->scene_slots.total).text);
}
