/* What an import tells the person who ran it. */
#include "games/elden_ring/import/importer.h"

#include "base/number.h"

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
    put_line_if_any(out, im->alternates_skipped, "alternate tile", "skipped");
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
                    "left out for lack of a model; --stand-in keeps them");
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

static void put_mod(const importer *im, size_t index, buffer *out)
{
    const mod_usage *usage = &im->mods[index];
    size_t unused = usage->texture_files - usage->used;
    buffer_text(out, "Mod        ");
    buffer_escaped(out, im->request->mods[index]);
    buffer_printf(out, ": the scene uses %s of its ", number_format_count(usage->used).text);
    buffer_count(out, usage->texture_files, "texture file");
    buffer_text(out, "\n");
    for (size_t i = 0; i < MIN(unused, MOST_UNUSED_SHOWN); i++) {
        buffer_text(out, "           not used: ");
        buffer_escaped(out, im->unused_mod_files.items[usage->first_unused + i].relative);
        buffer_text(out, "\n");
    }
    if (unused > MOST_UNUSED_SHOWN)
        buffer_printf(out, "           and %s more, in " UNUSED_FILE_NAME "\n",
                      number_format_count(unused - MOST_UNUSED_SHOWN).text);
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
}

char *importer_summary(const importer *im, const char *directory, texsim_error *error)
{
    buffer out = {0};
    put_maps(im, &out);
    put_instances(im, &out);
    put_textures(im->scene, &out);
    for (size_t i = 0; i < im->request->mod_count; i++)
        put_mod(im, i, &out);
    put_assumed(im, &out);
    if (missing_count(&im->missing, NULL) > 0) {
        buffer_text(&out, "\nMissing (all are listed in " MISSING_FILE_NAME "):\n");
        missing_summarise(&im->missing, &out);
    }
    buffer_text(&out, "\nWrote ");
    buffer_escaped(&out, directory);
    buffer_text(&out,
                ". If you have no trace to replay, `texsim import trace --tour` makes one.\n");
    return buffer_take_text(&out, error);
}
