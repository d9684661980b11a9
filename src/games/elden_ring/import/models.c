/* Finding the models that the kept parts name, and reading their tables and spans. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"

#include <stdlib.h>
#include <string.h>

/* Nearly every model's tables lie within this much of its binder. */
#define FIRST_TRY_BYTES (128 * KIB)
#define RETRY_GROWTH 8

static const missing_kind damaged_meshes = {
    "model with damaged geometry", "models with damaged geometry",
    "those slots have no span, so the box's longest side is taken"};

static bool is_flver_named(const char *path, const char *name)
{
    return text_ends_with_folded(path, ".flver") && text_equal_folded(game_stem(path).text, name);
}

/* Reading one file, on the pool. */

/* A mod may rename a binder or renumber its members, so the model is found by id or by name. */
static const binder_member *find_flver(const binder *archive, const char *name)
{
    const binder_member *found = NULL;
    for (uint32_t i = 0; i < archive->member_count; i++) {
        const binder_member *member = &archive->members[i];
        if (member->id == FLVER_MEMBER_ID && text_ends_with_folded(member->name, ".flver"))
            return member;
        if (!found && is_flver_named(member->name, name))
            found = member;
    }
    return found;
}

/* Finds the FLVER in the start of a file. A loose one is taken as the file's only member. */
static bool find_member(const game_file *file, byte_span start, binder_member *member,
                        texsim_error *error)
{
    *member = (binder_member){.name = "", .stored_size = file->size, .raw_size = file->size};
    if (text_ends_with_folded(file->path, ".flver"))
        return true;
    game_path name = game_stem(file->path);
    name.text[strcspn(name.text, ".")] = '\0';
    binder archive = {0};
    bool ok = binder_parse(start, &archive, error);
    const binder_member *found = ok ? find_flver(&archive, name.text) : NULL;
    if (found) {
        *member = *found;
        member->name = "FLVER"; /* its own name is freed with the binder */
    }
    binder_free(&archive);
    return found ||
           (ok && FAIL(error, TEXSIM_ERROR_INPUT, "the binder holds no %s.flver", name.text));
}

static bool parse_tables(game_file *file, byte_span start, binder_member member, flver *tables,
                         texsim_error *error)
{
    if (start.size < file->size && member.offset < start.size)
        member.stored_size = MIN(member.stored_size, start.size - member.offset);
    buffer scratch = {0};
    byte_span bytes;
    bool ok = binder_open_member(&member, start, &scratch, &bytes, error);
    if (ok && !(ok = flver_parse(bytes, &file->reader->kept, tables, error)) && member.offset > 0)
        error_add_context(error, "member %s", member.name);
    buffer_free(&scratch);
    return ok;
}

/* A parser never reads past its bytes, so what it accepts of a file's start is what the whole file
 * would give. */
static bool read_tables(game_file *file, binder_member *member, flver *tables, texsim_error *error)
{
    byte_span start;
    for (uint64_t wanted = FIRST_TRY_BYTES; game_file_read_at(file, 0, wanted, &start, error);
         wanted *= RETRY_GROWTH) {
        if (find_member(file, start, member, error) &&
            parse_tables(file, start, *member, tables, error))
            return true;
        if (wanted >= file->size || error->code == TEXSIM_ERROR_MEMORY)
            break;
    }
    return false;
}

static bool read_spans(game_file *file, const binder_member *member, const flver *tables,
                       double *spans, texsim_error *error)
{
    flver_surface *surfaces = array_new(LIMIT_MODEL_MATERIALS, sizeof *surfaces, error);
    buffer scratch = {0};
    byte_span start, bytes;
    bool ok = surfaces &&
              game_file_read_at(file, 0, member->offset + member->stored_size, &start, error) &&
              binder_open_member(member, start, &scratch, &bytes, error) &&
              flver_measure(bytes, surfaces, error);
    for (uint32_t i = 0; surfaces && i < tables->material_count; i++)
        spans[i] = flver_surface_span(&surfaces[tables->material_numbers[i]]);
    buffer_free(&scratch);
    free(surfaces);
    return ok;
}

/* The tables are read apart from the meshes, so that damage after them costs only spans. */
static bool read_model(game_reader *r, const char *path, void *out, texsim_error *error)
{
    model_content *content = out;
    game_file file;
    binder_member member;
    if (!game_file_open(&file, r, path, error) ||
        !read_tables(&file, &member, &content->tables, error))
        return false;
    double *spans = arena_new(&r->kept, content->tables.material_count, sizeof *spans, error);
    content->spans = spans;
    return spans && (read_spans(&file, &member, &content->tables, spans, error) ||
                     game_reader_keep_failure(r, path, &content->mesh_failure, error));
}

static const cached_kind model_kind = {
    .task = "reading models", .content_size = sizeof(model_content), .read = read_model};

/* Finding the files. */

static bool request_file(importer *im, import_model *model, texsim_error *error)
{
    game_path path = game_model_path(model->name);
    install_file packed;
    if (!*path.text)
        return true;
    if (!game_file_find(im->source->game, path.text, &packed, error))
        return false;
    const char *found = packed.path;

    install_files loose = {0};
    bool ok = found || game_file_find_unpacked(im->source->game, path.text, &loose, error);
    for (size_t i = 0; !found && i < loose.count; i++)
        if (is_flver_named(loose.items[i].path, model->name))
            found = loose.items[i].path;
    free(loose.items);
    if (!ok || !found)
        return ok;
    model->file = file_cache_request(im->source->cache, &model_kind, found, error);
    return model->file != NULL;
}

static bool register_model(importer *im, name_map *known, const char *name, uint32_t *index,
                           texsim_error *error)
{
    *index = name_map_find(known, name);
    if (*index != TEXSIM_NONE)
        return true;
    *index = (uint32_t)im->models.count;
    import_model model = {.name = arena_text(&im->memory, name, error),
                          .asset_row = game_asset_row(name),
                          .in_scene = TEXSIM_NONE};
    return model.name && request_file(im, &model, error) && ARRAY_PUSH(&im->models, model, error) &&
           name_map_add(known, model.name, *index, NULL, error);
}

static bool register_models_of(importer *im, import_map *map, name_map *known, texsim_error *error)
{
    const msb *layout = map->layout;
    map->models = arena_new(&im->memory, layout->model_count, sizeof *map->models, error);
    if (!map->models)
        return false;
    for (uint32_t i = 0; i < layout->model_count; i++)
        map->models[i] = TEXSIM_NONE;
    for (uint32_t i = 0; i < layout->part_count; i++) {
        uint32_t model = layout->parts[i].model;
        if (map->models[model] == TEXSIM_NONE && import_map_keeps(map, &layout->parts[i]) &&
            !register_model(im, known, game_model_stem(layout->models[model].name, map->id).text,
                            &map->models[model], error))
            return false;
    }
    return true;
}

static bool record_model(importer *im, const import_model *model, texsim_error *error)
{
    const model_content *content = import_model_content(model);
    im->incomplete.missing_models += import_model_is_missing(model);
    return importer_need(im, game_model_path(model->name).text, model->file, error) &&
           (!content || !content->mesh_failure ||
            missing_add_damaged(&im->missing, &damaged_meshes, model->name, NULL,
                                content->mesh_failure, error));
}

bool importer_read_models(importer *im, texsim_error *error)
{
    name_map known = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < im->maps.count; i++)
        ok = register_models_of(im, &im->maps.items[i], &known, error);
    name_map_free(&known);
    ok = ok && file_cache_read(im->source->cache, im->source->monitor, error);
    for (size_t i = 0; ok && i < im->models.count; i++)
        ok = record_model(im, &im->models.items[i], error);
    return ok;
}

/* Adding to the scene. */

static void count_slot(importer *im, const import_slot *slot)
{
    im->scene_slots.total++;
    im->scene_slots.with_span += slot->span > 0;
    im->scene_slots.guessed += slot->span > 0 && slot->tiling_is_guess;
}

bool importer_add_models(importer *im, texsim_error *error)
{
    ARRAY(texsim_slot) slots = {0};
    bool ok = true;
    for (size_t m = 0; ok && m < im->models.count; m++) {
        import_model *model = &im->models.items[m];
        if (!*model->name || (!import_model_content(model) && !im->request->stand_in))
            continue;
        slots.count = 0;
        for (size_t i = 0; ok && i < model->slot_count; i++) {
            const import_slot *found = &im->slots.items[model->first_slot + i];
            texsim_slot slot = {im->packages.items[found->package].in_scene, found->texture,
                                found->span};
            if (slot.asset == TEXSIM_NONE)
                continue;
            count_slot(im, found);
            ok = ARRAY_PUSH(&slots, slot, error);
        }
        model->in_scene = im->scene->model_count;
        texsim_model row = {model->name, slots.items, (uint32_t)slots.count};
        ok = ok && texsim_scene_add_model(im->scene, &row, error);
    }
    free(slots.items);
    return ok;
}
