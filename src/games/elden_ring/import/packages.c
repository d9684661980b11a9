/* Making an asset of each texture package and its twin, from their headers alone. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "games/elden_ring/format/tpf.h"
#include "io/file.h"
#include "io/path.h"

#include <stdlib.h>
#include <string.h>

static const missing_kind absent_package = {"texture package", "texture packages",
                                            "left out, so memory is understated"};
static const missing_kind absent_twin = {"twin of a package", "twins of packages",
                                         "the other form is drawn at every distance"};
static const missing_kind unreadable_package = {"unreadable package", "unreadable packages",
                                                "taken as absent"};

/* In captured frames these two ignore the distance of whatever they are drawn on. */
static texsim_pin pin_of(const char *package)
{
    if (strcmp(package, "aet003_347") == 0)
        return TEXSIM_PIN_FULL;
    return strcmp(package, "aet098_004") == 0 ? TEXSIM_PIN_LOW : TEXSIM_PIN_NONE;
}

static bool measure_form(game_reader *r, const char *path, texsim_form *form, texsim_error *error)
{
    uint64_t stored = file_examine(path).size;
    dcx_header header;
    if (!file_read_range(path, 0, DCX_HEADER_SIZE, &r->stored, error) ||
        !dcx_read_header(buffer_span(&r->stored), stored, &header, error))
        return false;
    REQUIRE(header.tag || tpf_is(buffer_span(&r->stored)), error, 0,
            "not a texture package: it starts with neither DCX nor TPF");
    *form = (texsim_form){
        .exists = true, .bytes = header.size, .stored = stored, .codec = header.codec};
    return true;
}

static bool measure_package(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    importer *im = context;
    import_package *package = &im->packages.items[index];
    game_reader *r = &im->readers[worker];
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        const char *path = package->files[form].path;
        if (path && !measure_form(r, path, &package->asset.forms[form], error) &&
            !game_reader_keep_failure(r, path, &package->failures[form], error))
            return false;
    }
    return true;
}

static bool find_files(importer *im, texsim_error *error)
{
    for (size_t i = 0; i < im->packages.count; i++) {
        import_package *package = &im->packages.items[i];
        for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++)
            if (!game_file_find(im->game,
                                game_package_path(package->asset.name, form == TEXSIM_LOW).text,
                                &package->files[form], error))
                return false;
    }
    return true;
}

/* A scene's paths are relative to the install, also those of a mod's files. */
static const char *path_in_scene(importer *im, const install_file *file, texsim_error *error)
{
    if (file->layer == INSTALL_BASE)
        return file->relative;
    char *way = path_relative(install_layer_path(im->game, INSTALL_BASE),
                              install_layer_path(im->game, file->layer), error);
    const char *path = way ? arena_printf(&im->memory, error, "%s/%s", way, file->relative) : NULL;
    free(way);
    return path;
}

static bool record_form(importer *im, import_package *package, texsim_level form,
                        texsim_error *error)
{
    texsim_form *forms = package->asset.forms;
    if (forms[form].exists) {
        forms[form].file = path_in_scene(im, &package->files[form], error);
        return forms[form].file != NULL;
    }
    game_path path = game_package_path(package->asset.name, form == TEXSIM_LOW);
    const char *name = path_name(path.text);
    if (package->failures[form])
        return missing_add_damaged(&im->missing, &unreadable_package, name, package->first_user,
                                   package->failures[form], error);
    bool has_other = forms[TEXSIM_FULL].exists || forms[TEXSIM_LOW].exists;
    return !has_other || missing_add(&im->missing, &absent_twin, name, package->first_user, error);
}

static bool add_package(importer *im, import_package *package, texsim_error *error)
{
    texsim_asset *asset = &package->asset;
    if (!record_form(im, package, TEXSIM_FULL, error) ||
        !record_form(im, package, TEXSIM_LOW, error))
        return false;
    if (!asset->forms[TEXSIM_FULL].exists && !asset->forms[TEXSIM_LOW].exists)
        return missing_add(&im->missing, &absent_package, asset->name, package->first_user, error);
    asset->pin = pin_of(asset->name);
    package->in_scene = im->scene->asset_count;
    return texsim_scene_add_asset(im->scene, asset, error);
}

static int compare_names(const void *left, const void *right)
{
    const import_package *const *a = left, *const *b = right;
    return strcmp((*a)->asset.name, (*b)->asset.name);
}

bool importer_add_packages(importer *im, texsim_error *error)
{
    size_t count = im->packages.count;
    import_package **by_name = arena_new(&im->memory, count, sizeof *by_name, error);
    if (!by_name || !find_files(im, error) ||
        !importer_run(im, "measuring packages", count, measure_package, error))
        return false;
    for (size_t i = 0; i < count; i++)
        by_name[i] = &im->packages.items[i];
    array_sort(by_name, count, sizeof *by_name, compare_names);
    for (size_t i = 0; i < count; i++)
        if (!add_package(im, by_name[i], error))
            return false;
    return true;
}
