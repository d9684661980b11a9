/* Which of each mod's texture files the scene uses. A replay says nothing about the others. */
#include "games/elden_ring/import/importer.h"

#include "base/monitor.h"
#include "base/text.h"
#include "table/csv.h"

#include <stdlib.h>

/* Packages, loose images, and the texture binders of characters, armour and menus. */
static bool holds_textures(const char *path)
{
    static const char *const patterns[] = {
        "*.tpf",        "*.tpf.dcx", "*.dds",          "*.tpfbdt",   "*.tpfbnd.dcx",
        "*.texbnd.dcx", "*.texbnd",  "*.partsbnd.dcx", "*.partsbnd", "*.tpfbnd"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (text_matches(patterns[i], path))
            return true;
    return false;
}

static bool is_used(const importer *im, const name_map *packages, const install_file *file)
{
    uint32_t index = name_map_find(packages, file->path);
    if (index == TEXSIM_NONE)
        return false;
    /* The map ignores case, and a mod may hold one name in two spellings. */
    const install_file *forms = im->packages.items[index].files;
    return forms[TEXSIM_FULL].path == file->path || forms[TEXSIM_LOW].path == file->path;
}

static bool index_used_files(const importer *im, name_map *packages, texsim_error *error)
{
    for (uint32_t i = 0; i < im->packages.count; i++) {
        const import_package *package = &im->packages.items[i];
        for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++)
            if (package->asset.forms[form].exists &&
                !name_map_add(packages, package->files[form].path, i, NULL, error))
                return false;
    }
    return true;
}

static bool review_mod(importer *im, uint32_t layer, const name_map *packages, mod_usage *usage,
                       texsim_error *error)
{
    install_files files = {0};
    bool ok = install_walk(im->game, layer, "", &files, error);
    usage->first_unused = im->unused_mod_files.count;
    for (size_t i = 0; ok && i < files.count; i++) {
        if (!holds_textures(files.items[i].relative))
            continue;
        usage->texture_files++;
        if (is_used(im, packages, &files.items[i]))
            usage->used++;
        else
            ok = ARRAY_PUSH(&im->unused_mod_files, files.items[i], error);
    }
    free(files.items);
    if (ok && usage->used == 0)
        monitor_warn(im->monitor,
                     "the scene uses none of the texture files of the mod %s, so a replay cannot "
                     "tell whether they fit; only the asset/aet packages of the chosen maps count",
                     install_layer_path(im->game, layer));
    return ok;
}

bool importer_review_mods(importer *im, texsim_error *error)
{
    name_map packages = {0};
    im->mods = arena_new(&im->memory, im->request->mod_count, sizeof *im->mods, error);
    bool ok = im->mods && index_used_files(im, &packages, error);
    for (uint32_t i = 0; ok && i < im->request->mod_count; i++)
        ok = review_mod(im, i + 1, &packages, &im->mods[i], error);
    name_map_free(&packages);
    return ok;
}

bool importer_put_unused(const importer *im, output_set *set, texsim_error *error)
{
    if (im->request->mod_count == 0)
        return output_set_drop(set, UNUSED_FILE_NAME, error);
    buffer rows = {0};
    csv_header(&rows, "mod,file");
    for (size_t i = 0; i < im->unused_mod_files.count; i++) {
        const install_file *file = &im->unused_mod_files.items[i];
        csv_text(&rows, install_layer_path(im->game, file->layer));
        csv_text(&rows, file->relative);
        csv_end_row(&rows);
    }
    bool ok = buffer_check(&rows, error) &&
              output_set_put(set, UNUSED_FILE_NAME, buffer_span(&rows), error);
    buffer_free(&rows);
    return ok;
}
