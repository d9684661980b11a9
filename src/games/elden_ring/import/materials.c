/* Following each model's materials to their definitions, texture slots and packages. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "io/path.h"

#include <stdlib.h>

/* Of definitions with one stem, the first in this order is kept. */
static const char *const binder_paths[] = {
    "material/allmaterial.matbinbnd.dcx", "material/allmaterial_dlc01.matbinbnd.dcx",
    "material/allmaterial_dlc02.matbinbnd.dcx", "material/speedtree.matbinbnd.dcx"};

static const missing_kind absent_material = {"material", "materials",
                                             "only the textures that the model names are counted"};
static const missing_kind unreadable_material = {
    "unreadable material", "unreadable materials",
    "only the textures that the model names are counted"};
static const missing_kind unreadable_binder = {
    "unreadable material binder", "unreadable material binders", "its materials are missing"};

typedef struct material_binder {
    const char *path; /* NULL if the install has no such binder */
    game_reader reader;
    game_content content;
    binder archive;
    const texsim_error *failure;
} material_binder;

typedef struct definition {
    const char *path;            /* of its binder, or of its own file */
    const binder_member *member; /* NULL for a file of its own */
    byte_span binder_bytes;
    bool parsed;
    sampler_list samplers;
    const texsim_error *failure;
} definition;

/* The install's material definitions by stem. Each is parsed when it is first asked for. */
typedef struct material_library {
    importer *im;
    material_binder binders[COUNT_OF(binder_paths)];
    ARRAY(definition) definitions;
    name_map by_stem;
    game_reader reader;
} material_library;

static bool read_binder(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    material_binder *source = &((material_library *)context)->binders[index];
    return !source->path ||
           (game_file_read(&source->reader, source->path, GAME_FILE_WHOLE, &source->content,
                           error) &&
            binder_parse(source->content.bytes, &source->archive, error)) ||
           game_reader_keep_failure(&source->reader, source->path, &source->failure, error);
}

static bool add_definition(material_library *library, const char *name, definition entry,
                           texsim_error *error)
{
    if (!text_ends_with_folded(name, ".matbin"))
        return true;
    const char *stem = arena_text(&library->reader.kept, game_stem(name).text, error);
    return stem && ARRAY_PUSH(&library->definitions, entry, error) &&
           name_map_add(&library->by_stem, stem, (uint32_t)library->definitions.count - 1, NULL,
                        error);
}

static bool index_unpacked(material_library *library, const char *binder_path, texsim_error *error)
{
    install_files files = {0};
    bool ok = game_file_find_unpacked(library->im->game, binder_path, &files, error);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = add_definition(library, files.items[i].path, (definition){.path = files.items[i].path},
                            error);
    free(files.items);
    return ok;
}

static bool index_binder(material_library *library, size_t index, texsim_error *error)
{
    const material_binder *source = &library->binders[index];
    if (!source->path)
        return index_unpacked(library, binder_paths[index], error);
    if (source->failure)
        return missing_add_damaged(&library->im->missing, &unreadable_binder,
                                   path_name(source->path), NULL, source->failure, error);
    for (uint32_t i = 0; i < source->archive.member_count; i++) {
        const binder_member *member = &source->archive.members[i];
        definition entry = {
            .path = source->path, .member = member, .binder_bytes = source->content.bytes};
        if (!add_definition(library, member->name, entry, error))
            return false;
    }
    return true;
}

static bool read_binders(material_library *library, texsim_error *error)
{
    importer *im = library->im;
    for (size_t i = 0; i < COUNT_OF(binder_paths); i++) {
        install_file file;
        if (!game_file_find(im->game, binder_paths[i], &file, error))
            return false;
        library->binders[i].path = file.path;
    }
    parallel_work work = {"reading materials", COUNT_OF(binder_paths), im->request->threads,
                          library, read_binder};
    bool ok = parallel_run(&work, im->monitor, error);
    for (size_t i = 0; ok && i < COUNT_OF(binder_paths); i++)
        ok = index_binder(library, i, error);
    return ok;
}

static void material_library_free(material_library *library)
{
    if (!library)
        return;
    for (size_t i = 0; i < COUNT_OF(binder_paths); i++) {
        binder_free(&library->binders[i].archive);
        game_reader_free(&library->binders[i].reader);
    }
    free(library->definitions.items);
    name_map_free(&library->by_stem);
    game_reader_free(&library->reader);
    free(library);
}

static material_library *material_library_open(importer *im, texsim_error *error)
{
    material_library *library = array_new(1, sizeof *library, error);
    if (!library)
        return NULL;
    library->im = im;
    if (read_binders(library, error))
        return library;
    material_library_free(library);
    return NULL;
}

static bool parse_definition(game_reader *r, definition *entry, texsim_error *error)
{
    game_content content;
    bool ok = entry->member ? binder_open_member(entry->member, entry->binder_bytes, &r->decoded,
                                                 &content.bytes, error)
                            : game_file_read(r, entry->path, GAME_FILE_WHOLE, &content, error);
    if (ok && !(ok = matbin_parse(content.bytes, &r->kept, &entry->samplers, error)) &&
        entry->member)
        error_add_context(error, "member %s", path_name(entry->member->name));
    entry->parsed = true;
    return ok || game_reader_keep_failure(r, entry->path, &entry->failure, error);
}

/* A definition that is absent or damaged has no samplers, and is listed as missing for `user`. */
static bool material_library_find(material_library *library, const char *stem, const char *user,
                                  sampler_list *samplers, texsim_error *error)
{
    missing_list *missing = &library->im->missing;
    uint32_t index = name_map_find(&library->by_stem, stem);
    *samplers = (sampler_list){0};
    if (index == TEXSIM_NONE)
        return missing_add(missing, &absent_material, stem, user, error);
    definition *entry = &library->definitions.items[index];
    if (!entry->parsed && !parse_definition(&library->reader, entry, error))
        return false;
    *samplers = entry->samplers;
    return !entry->failure ||
           missing_add_damaged(missing, &unreadable_material, stem, user, entry->failure, error);
}

static const missing_kind foreign_texture = {"texture outside the aet packages",
                                             "textures outside the aet packages", "not counted"};

typedef struct texture_search {
    importer *im;
    material_library *materials; /* opened for the first model that has any */
    name_map packages;
} texture_search;

static bool register_package(texture_search *search, const char *name, const char *user,
                             uint32_t *index, texsim_error *error)
{
    importer *im = search->im;
    *index = name_map_find(&search->packages, name);
    if (*index != TEXSIM_NONE)
        return true;
    *index = (uint32_t)im->packages.count;
    import_package package = {.asset.name = arena_text(&im->memory, name, error),
                              .first_user = user,
                              .in_scene = TEXSIM_NONE};
    return package.asset.name && ARRAY_PUSH(&im->packages, package, error) &&
           name_map_add(&search->packages, package.asset.name, *index, NULL, error);
}

static bool add_slot(texture_search *search, import_model *model, const char *path,
                     texsim_error *error)
{
    importer *im = search->im;
    game_path texture = game_stem(path), package = game_package_of(texture.text);
    if (!*package.text)
        return missing_add(&im->missing, &foreign_texture, texture.text, model->name, error);
    import_slot slot = {.texture = arena_text(&im->memory, texture.text, error)};
    model->slot_count++;
    return slot.texture &&
           register_package(search, package.text, model->name, &slot.package, error) &&
           ARRAY_PUSH(&im->slots, slot, error);
}

static bool add_material(texture_search *search, import_model *model,
                         const flver_material *material, texsim_error *error)
{
    if (!search->materials)
        search->materials = material_library_open(search->im, error);
    sampler_list defined;
    if (!search->materials ||
        !material_library_find(search->materials, game_stem(material->definition).text, model->name,
                               &defined, error))
        return false;
    const char *paths[2 * LIMIT_MATERIAL_SAMPLERS];
    size_t count = material_texture_paths(defined, material->samplers, paths);
    for (size_t i = 0; i < count; i++)
        if (!add_slot(search, model, paths[i], error))
            return false;
    return true;
}

bool importer_find_textures(importer *im, texsim_error *error)
{
    texture_search search = {.im = im};
    bool ok = true;
    for (size_t m = 0; ok && m < im->models.count; m++) {
        import_model *model = &im->models.items[m];
        model->first_slot = im->slots.count;
        for (size_t i = 0; ok && import_model_is_whole(model) && i < model->tables.material_count;
             i++)
            ok = add_material(&search, model, &model->tables.materials[i], error);
    }
    material_library_free(search.materials);
    name_map_free(&search.packages);
    return ok;
}
