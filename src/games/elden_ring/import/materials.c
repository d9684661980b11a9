/* Following each model's materials to their definitions, texture slots and packages. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"
#include "io/path.h"

#include <stdlib.h>

/* Of definitions with one stem, the first in this order is kept. */
static const char *const binder_stems[] = {"allmaterial", "allmaterial_dlc01", "allmaterial_dlc02",
                                           "speedtree"};

static const missing_kind absent_material = {"material", "materials",
                                             "only the textures that the model names are counted"};
static const missing_kind unreadable_material = {
    "unreadable material", "unreadable materials",
    "only the textures that the model names are counted"};
static const missing_kind unreadable_binder = {
    "unreadable material binder", "unreadable material binders", "its materials are missing"};

static const missing_kind foreign_texture = {"texture outside the aet packages",
                                             "textures outside the aet packages", "not counted"};

/* What the cache keeps of a binder: all of it, since its members are parsed as they are needed. */
typedef struct binder_content {
    game_reader reader;
    byte_span bytes;
    binder archive;
} binder_content;

typedef struct definition {
    const char *path;            /* of its binder, or of its own file */
    const binder_member *member; /* NULL for a file of its own */
    byte_span binder_bytes;
    bool is_parsed;
    matbin parsed;
    const texsim_error *failure;
} definition;

/* The install's material definitions by stem. */
typedef struct material_library {
    const cached_file *binders[COUNT_OF(binder_stems)]; /* NULL where the install has none */
    ARRAY(definition) definitions;
    name_map by_stem;
    game_reader reader;
} material_library;

static bool read_binder(game_reader *shared, const char *path, void *out, texsim_error *error)
{
    (void)shared;
    binder_content *content = out;
    return game_file_read(&content->reader, path, &content->bytes, error) &&
           binder_parse(content->bytes, &content->archive, error);
}

static void free_binder(void *out)
{
    binder_content *content = out;
    binder_free(&content->archive);
    game_reader_free(&content->reader);
}

static const cached_kind binder_kind = {"reading materials", sizeof(binder_content), read_binder,
                                        free_binder};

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

static bool index_unpacked(game_source *source, const char *stem, texsim_error *error)
{
    install_files files = {0};
    bool ok =
        game_file_find_unpacked(source->game, game_material_binder_path(stem).text, &files, error);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = add_definition(source->materials, files.items[i].path,
                            (definition){.path = files.items[i].path}, error);
    free(files.items);
    return ok;
}

static bool index_binder(material_library *library, const cached_file *file, texsim_error *error)
{
    const binder_content *content = file->content;
    for (uint32_t i = 0; !file->failure && i < content->archive.member_count; i++) {
        const binder_member *member = &content->archive.members[i];
        definition entry = {.path = file->path, .member = member, .binder_bytes = content->bytes};
        if (!add_definition(library, member->name, entry, error))
            return false;
    }
    return true;
}

static bool open_library(game_source *source, texsim_error *error)
{
    material_library *library = source->materials = array_new(1, sizeof *library, error);
    if (!library)
        return false;
    for (size_t i = 0; i < COUNT_OF(binder_stems); i++) {
        install_file file;
        if (!game_file_find(source->game, game_material_binder_path(binder_stems[i]).text, &file,
                            error))
            return false;
        if (!file.path)
            continue;
        library->binders[i] = file_cache_request(source->cache, &binder_kind, file.path, error);
        if (!library->binders[i])
            return false;
    }
    bool ok = file_cache_read(source->cache, source->monitor, error);
    for (size_t i = 0; ok && i < COUNT_OF(binder_stems); i++)
        ok = library->binders[i] ? index_binder(library, library->binders[i], error)
                                 : index_unpacked(source, binder_stems[i], error);
    return ok;
}

void material_library_free(material_library *library)
{
    if (!library)
        return;
    free(library->definitions.items);
    name_map_free(&library->by_stem);
    game_reader_free(&library->reader);
    free(library);
}

static bool parse_definition(game_reader *r, definition *entry, texsim_error *error)
{
    byte_span bytes;
    bool ok = entry->member ? binder_open_member(entry->member, entry->binder_bytes, &r->decoded,
                                                 &bytes, error)
                            : game_file_read(r, entry->path, &bytes, error);
    if (ok && !(ok = matbin_parse(bytes, &r->kept, &entry->parsed, error)) && entry->member)
        error_add_context(error, "member %s", path_name(entry->member->name));
    entry->is_parsed = true;
    return ok || game_reader_keep_failure(r, entry->path, &entry->failure, error);
}

/* A definition that is absent or damaged is left zeroed, and is listed as missing for `user`. */
static bool find_definition(importer *im, const char *stem, const char *user, matbin *found,
                            texsim_error *error)
{
    material_library *library = im->source->materials;
    uint32_t index = name_map_find(&library->by_stem, stem);
    *found = (matbin){0};
    if (index == TEXSIM_NONE)
        return missing_add(&im->missing, &absent_material, stem, user, error);
    definition *entry = &library->definitions.items[index];
    if (!entry->is_parsed && !parse_definition(&library->reader, entry, error))
        return false;
    *found = entry->parsed;
    return !entry->failure || missing_add_damaged(&im->missing, &unreadable_material, stem, user,
                                                  entry->failure, error);
}

static bool need_binders(importer *im, texsim_error *error)
{
    bool ok = im->source->materials || open_library(im->source, error);
    for (size_t i = 0; ok && i < COUNT_OF(binder_stems); i++) {
        const cached_file *file = im->source->materials->binders[i];
        ok = importer_need(im, game_material_binder_path(binder_stems[i]).text, file, error) &&
             (!file || !file->failure ||
              missing_add_damaged(&im->missing, &unreadable_binder, path_name(file->path), NULL,
                                  file->failure, error));
    }
    return ok;
}

/* From materials to slots and packages. */

static bool register_package(importer *im, name_map *known, const char *name, const char *user,
                             uint32_t *index, texsim_error *error)
{
    *index = name_map_find(known, name);
    if (*index != TEXSIM_NONE)
        return true;
    *index = (uint32_t)im->packages.count;
    import_package package = {
        .name = arena_text(&im->memory, name, error), .first_user = user, .in_scene = TEXSIM_NONE};
    return package.name && ARRAY_PUSH(&im->packages, package, error) &&
           name_map_add(known, package.name, *index, NULL, error);
}

static bool add_slot(importer *im, name_map *packages, import_model *model,
                     const material_slot *found, double material_span, texsim_error *error)
{
    game_path texture = game_stem(found->path), package = game_package_of(texture.text);
    bool is_split;
    if (!importer_texture_is_split(im, texture.text, &is_split, error))
        return false;
    if (is_split)
        package = texture;
    if (!*package.text)
        return missing_add(&im->missing, &foreign_texture, texture.text, model->name, error);
    import_slot slot = {.texture = arena_text(&im->memory, texture.text, error),
                        .span = import_rounded_span(material_span / found->tiling),
                        .tiling_is_guess = found->tiling_from == TILING_GUESS};
    model->slot_count++;
    if (!slot.texture ||
        !register_package(im, packages, package.text, model->name, &slot.package, error))
        return false;
    im->packages.items[slot.package].is_split = is_split;
    return ARRAY_PUSH(&im->slots, slot, error);
}

static bool add_material(importer *im, name_map *packages, import_model *model, uint32_t index,
                         texsim_error *error)
{
    const model_content *content = import_model_content(model);
    const flver_material *material = &content->tables.materials[index];
    matbin defined;
    if (!find_definition(im, game_stem(material->definition).text, model->name, &defined, error))
        return false;
    material_slot slots[2 * LIMIT_MATERIAL_SAMPLERS];
    size_t count = material_slots(&defined, material->samplers, slots);
    for (size_t i = 0; i < count; i++)
        if (!add_slot(im, packages, model, &slots[i], content->spans[index], error))
            return false;
    return true;
}

static uint32_t material_count_of(const import_model *model)
{
    const model_content *content = import_model_content(model);
    return content ? content->tables.material_count : 0;
}

bool importer_find_textures(importer *im, texsim_error *error)
{
    bool has_materials = false;
    for (size_t m = 0; m < im->models.count; m++)
        has_materials |= material_count_of(&im->models.items[m]) > 0;
    name_map packages = {0};
    bool ok = importer_open_split_binders(im, error) && (!has_materials || need_binders(im, error));
    for (size_t m = 0; ok && m < im->models.count; m++) {
        import_model *model = &im->models.items[m];
        model->first_slot = im->slots.count;
        for (uint32_t i = 0; ok && i < material_count_of(model); i++)
            ok = add_material(im, &packages, model, i, error);
    }
    name_map_free(&packages);
    im->incomplete.missing_materials = import_count_missing_materials(&im->missing);
    return ok;
}

size_t import_count_missing_materials(const missing_list *missing)
{
    return missing_count(missing, &absent_material) + missing_count(missing, &unreadable_material);
}

static bool list_textures(game_source *source, sampler_list samplers, name_map *names,
                          texsim_error *error)
{
    for (uint32_t i = 0; i < samplers.count; i++) {
        game_path stem = game_stem(samplers.items[i].path);
        if (name_map_find(names, stem.text) != TEXSIM_NONE)
            continue;
        const char *name = arena_text(&source->memory, stem.text, error);
        if (!name || !name_map_add(names, name, 0, NULL, error))
            return false;
    }
    return true;
}

bool source_list_material_textures(game_source *source, name_map *names, texsim_error *error)
{
    bool ok = source->materials || open_library(source, error);
    material_library *library = source->materials;
    for (size_t i = 0; ok && i < library->definitions.count; i++) {
        definition *entry = &library->definitions.items[i];
        ok = (entry->is_parsed || parse_definition(&library->reader, entry, error)) &&
             (entry->failure || list_textures(source, entry->parsed.samplers, names, error));
    }
    return ok;
}
