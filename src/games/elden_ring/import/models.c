/* Finding the models that the kept parts name, and reading their tables. */
#include "games/elden_ring/import/importer.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "games/elden_ring/format/binder.h"

#include <stdlib.h>

/* Nearly every model's tables lie within this much of its binder. */
#define FIRST_TRY_BYTES (128 * KIB)
#define RETRY_GROWTH 8

static bool is_flver_named(const char *path, const char *name)
{
    return text_ends_with_folded(path, ".flver") && text_equal_folded(game_stem(path).text, name);
}

static bool find_file(importer *im, import_model *model, texsim_error *error)
{
    game_path path = game_model_path(model->name);
    install_file packed;
    if (!*path.text)
        return true;
    if (!game_file_find(im->game, path.text, &packed, error))
        return false;
    model->path = packed.path;

    install_files loose = {0};
    bool ok = model->path || game_file_find_unpacked(im->game, path.text, &loose, error);
    for (size_t i = 0; !model->path && i < loose.count; i++)
        if (is_flver_named(loose.items[i].path, model->name))
            model->path = loose.items[i].path;
    free(loose.items);
    return ok;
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
    return model.name && find_file(im, &model, error) && ARRAY_PUSH(&im->models, model, error) &&
           name_map_add(known, model.name, *index, NULL, error);
}

static bool register_models_of(importer *im, import_map *map, name_map *known, texsim_error *error)
{
    const msb *layout = &map->layout;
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

static bool parse_member(game_content content, binder_member member, arena *memory,
                         import_model *model, texsim_error *error)
{
    if (!content.whole && member.offset < content.bytes.size)
        member.stored_size = MIN(member.stored_size, content.bytes.size - member.offset);
    buffer scratch = {0};
    byte_span bytes;
    bool ok = binder_open_member(&member, content.bytes, &scratch, &bytes, error);
    if (ok && !(ok = flver_parse(bytes, memory, &model->tables, error)))
        error_add_context(error, "member %s.flver", model->name);
    buffer_free(&scratch);
    return ok;
}

static bool parse_model(game_content content, arena *memory, import_model *model,
                        texsim_error *error)
{
    if (text_ends_with_folded(model->path, ".flver"))
        return flver_parse(content.bytes, memory, &model->tables, error);
    binder archive = {0};
    bool ok = binder_parse(content.bytes, &archive, error);
    if (ok) {
        const binder_member *member = find_flver(&archive, model->name);
        ok = member ? parse_member(content, *member, memory, model, error)
                    : FAIL(error, TEXSIM_ERROR_INPUT, "the binder holds no %s.flver", model->name);
    }
    binder_free(&archive);
    return ok;
}

/* A parser never reads past its bytes, so what it accepts of a file's start is what the whole file
 * would give. */
static bool read_model(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    importer *im = context;
    import_model *model = &im->models.items[index];
    game_reader *r = &im->readers[worker];
    if (!model->path)
        return true;
    game_content content;
    for (uint64_t wanted = FIRST_TRY_BYTES; game_file_read(r, model->path, wanted, &content, error);
         wanted *= RETRY_GROWTH) {
        if (parse_model(content, &r->kept, model, error))
            return true;
        if (content.whole || error->code == TEXSIM_ERROR_MEMORY)
            break;
    }
    return game_reader_keep_failure(r, model->path, &model->failure, error);
}

bool importer_read_models(importer *im, texsim_error *error)
{
    name_map known = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < im->maps.count; i++)
        ok = register_models_of(im, &im->maps.items[i], &known, error);
    name_map_free(&known);
    return ok && importer_run(im, "reading models", im->models.count, read_model, error);
}

bool importer_add_models(importer *im, texsim_error *error)
{
    ARRAY(texsim_slot) slots = {0};
    bool ok = true;
    for (size_t m = 0; ok && m < im->models.count; m++) {
        import_model *model = &im->models.items[m];
        if (!*model->name || (!import_model_is_whole(model) && !im->request->stand_in))
            continue;
        slots.count = 0;
        for (size_t i = 0; ok && i < model->slot_count; i++) {
            const import_slot *source = &im->slots.items[model->first_slot + i];
            texsim_slot slot = {im->packages.items[source->package].in_scene, source->texture, 0};
            ok = slot.asset == TEXSIM_NONE || ARRAY_PUSH(&slots, slot, error);
        }
        model->in_scene = im->scene->model_count;
        texsim_model row = {model->name, slots.items, (uint32_t)slots.count};
        ok = ok && texsim_scene_add_model(im->scene, &row, error);
    }
    free(slots.items);
    return ok;
}
