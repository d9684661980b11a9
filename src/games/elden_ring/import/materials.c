/* Indexing the material binders, or the folders that they were unpacked into. */
#include "games/elden_ring/import/materials.h"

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

typedef struct shelf {
    const char *path; /* NULL if the install has no such binder */
    game_reader reader;
    game_content content;
    binder archive;
    const texsim_error *failure;
} shelf;

typedef struct definition {
    const char *path;            /* of its binder, or of its own file */
    const binder_member *member; /* NULL for a file of its own */
    byte_span binder_bytes;
    bool parsed;
    sampler_list samplers;
    const texsim_error *failure;
} definition;

struct material_library {
    importer *im;
    shelf shelves[COUNT_OF(binder_paths)];
    ARRAY(definition) definitions;
    name_map by_stem;
    game_reader reader;
};

static bool read_shelf(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    shelf *s = &((material_library *)context)->shelves[index];
    return !s->path ||
           (game_file_read(&s->reader, s->path, GAME_FILE_WHOLE, &s->content, error) &&
            binder_parse(s->content.bytes, &s->archive, error)) ||
           game_reader_excuse(&s->reader, s->path, &s->failure, error);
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

static bool index_shelf(material_library *library, size_t index, texsim_error *error)
{
    const shelf *s = &library->shelves[index];
    if (!s->path)
        return index_unpacked(library, binder_paths[index], error);
    if (s->failure)
        return missing_add_damaged(&library->im->missing, &unreadable_binder, path_name(s->path),
                                   NULL, s->failure, error);
    for (uint32_t i = 0; i < s->archive.member_count; i++) {
        const binder_member *member = &s->archive.members[i];
        definition entry = {.path = s->path, .member = member, .binder_bytes = s->content.bytes};
        if (!add_definition(library, member->name, entry, error))
            return false;
    }
    return true;
}

static bool fill(material_library *library, texsim_error *error)
{
    importer *im = library->im;
    for (size_t i = 0; i < COUNT_OF(binder_paths); i++) {
        install_file file;
        if (!game_file_find(im->game, binder_paths[i], &file, error))
            return false;
        library->shelves[i].path = file.path;
    }
    parallel_work work = {"reading materials", COUNT_OF(binder_paths), im->request->threads,
                          library, read_shelf};
    bool ok = parallel_run(&work, im->monitor, error);
    for (size_t i = 0; ok && i < COUNT_OF(binder_paths); i++)
        ok = index_shelf(library, i, error);
    return ok;
}

material_library *material_library_open(importer *im, texsim_error *error)
{
    material_library *library = array_new(1, sizeof *library, error);
    if (!library)
        return NULL;
    library->im = im;
    if (fill(library, error))
        return library;
    material_library_free(library);
    return NULL;
}

void material_library_free(material_library *library)
{
    if (!library)
        return;
    for (size_t i = 0; i < COUNT_OF(binder_paths); i++) {
        binder_free(&library->shelves[i].archive);
        game_reader_free(&library->shelves[i].reader);
    }
    free(library->definitions.items);
    name_map_free(&library->by_stem);
    game_reader_free(&library->reader);
    free(library);
}

static bool parse(game_reader *r, definition *entry, texsim_error *error)
{
    game_content content;
    bool ok = entry->member ? binder_open_member(entry->member, entry->binder_bytes, &r->decoded,
                                                 &content.bytes, error)
                            : game_file_read(r, entry->path, GAME_FILE_WHOLE, &content, error);
    if (ok && !(ok = matbin_parse(content.bytes, &r->kept, &entry->samplers, error)) &&
        entry->member)
        error_add_context(error, "member %s", path_name(entry->member->name));
    entry->parsed = true;
    return ok || game_reader_excuse(r, entry->path, &entry->failure, error);
}

bool material_library_find(material_library *library, const char *stem, const char *user,
                           sampler_list *samplers, texsim_error *error)
{
    missing_list *missing = &library->im->missing;
    uint32_t index = name_map_find(&library->by_stem, stem);
    *samplers = (sampler_list){0};
    if (index == TEXSIM_NONE)
        return missing_add(missing, &absent_material, stem, user, error);
    definition *entry = &library->definitions.items[index];
    if (!entry->parsed && !parse(&library->reader, entry, error))
        return false;
    *samplers = entry->samplers;
    return !entry->failure ||
           missing_add_damaged(missing, &unreadable_material, stem, user, entry->failure, error);
}
