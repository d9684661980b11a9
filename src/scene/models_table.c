/* models.csv: one row a slot. */
#include "base/arena.h"
#include "base/array.h"
#include "base/names.h"
#include "scene/builder.h"
#include "scene/tables.h"
#include "table/csv.h"
#include "table/table.h"

#include <stdlib.h>

enum { MODEL, ASSET, TEXTURE, SPAN };

static const table_column columns[] = {
    [MODEL] = {.name = "model", .required = true, .is_name = true},
    [ASSET] = {.name = "asset"},
    [TEXTURE] = {.name = "texture"},
    [SPAN] = {.name = "span"},
};

typedef struct gathered_model {
    const char *name;
    ARRAY(texsim_slot) slots;
} gathered_model;

/* A model's rows need not be next to each other, so none is added before the table ends. */
typedef struct model_rows {
    const texsim_scene *scene;
    ARRAY(gathered_model) models;
    name_map names;
    arena text;
} model_rows;

static gathered_model *find_or_add(model_rows *rows, const char *name, texsim_error *error)
{
    uint32_t index = name_map_find(&rows->names, name);
    if (index != TEXSIM_NONE)
        return &rows->models.items[index];
    index = (uint32_t)rows->models.count;
    gathered_model model = {.name = arena_text(&rows->text, name, error)};
    bool ok = model.name && scene_check_name("model", name, error) &&
              ARRAY_PUSH(&rows->models, model, error) &&
              name_map_add(&rows->names, model.name, index, NULL, error);
    return ok ? &rows->models.items[index] : NULL;
}

static bool read_slot(model_rows *rows, table *t, texsim_slot *slot, texsim_error *error)
{
    slot->asset = texsim_scene_find_asset(rows->scene, table_text(t, ASSET));
    if (slot->asset == TEXSIM_NONE)
        return TABLE_FAIL(t, ASSET, error,
                          "is not in assets.csv; add it there, or correct the name");
    if (!table_optional_number(t, SPAN, &slot->span, error))
        return false;
    if (slot->span == 0 && !table_is_empty(t, SPAN))
        return TABLE_FAIL(t, SPAN, error,
                          "covers nothing; give metres, or leave it empty for the box's size");
    slot->texture = arena_text(&rows->text, table_text(t, TEXTURE), error);
    return slot->texture && scene_check_slot(rows->scene, slot, error);
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    model_rows *rows = context;
    const char *name;
    if (!table_name(t, MODEL, &name, error))
        return false;
    gathered_model *model = find_or_add(rows, name, error);
    texsim_slot slot = {0};
    return model && (table_is_empty(t, ASSET) ||
                     (read_slot(rows, t, &slot, error) && ARRAY_PUSH(&model->slots, slot, error)));
}

static bool read_models(texsim_scene *scene, const table_source *source, texsim_error *error)
{
    const table_format format = {
        .columns = columns, .column_count = COUNT_OF(columns), .row = read_row};
    model_rows rows = {.scene = scene};
    bool ok = table_read_source(source, &format, &rows, error);
    for (size_t i = 0; i < rows.models.count; i++) {
        const gathered_model *gathered = &rows.models.items[i];
        texsim_model model = {gathered->name, gathered->slots.items,
                              (uint32_t)gathered->slots.count};
        ok = ok && texsim_scene_add_model(scene, &model, error);
        free(gathered->slots.items);
    }
    free(rows.models.items);
    name_map_free(&rows.names);
    arena_free(&rows.text);
    return ok;
}

/* Without a slot, the row only declares the model. */
static void write_row(buffer *out, const texsim_scene *scene, const char *model,
                      const texsim_slot *slot)
{
    csv_text(out, model);
    csv_text(out, slot ? scene->assets[slot->asset].name : NULL);
    csv_text(out, slot ? slot->texture : NULL);
    if (slot && slot->span > 0)
        csv_number(out, slot->span);
    else
        csv_empty(out);
    csv_end_row(out);
}

static bool write_models(const texsim_scene *scene, buffer *out, output_file *file,
                         texsim_error *error)
{
    csv_header(out, "model,asset,texture,span");
    for (uint32_t i = 0; i < scene->model_count; i++) {
        const texsim_model *model = &scene->models[i];
        if (model->slot_count == 0)
            write_row(out, scene, model->name, NULL);
        for (uint32_t slot = 0; slot < model->slot_count; slot++)
            write_row(out, scene, model->name, &model->slots[slot]);
        if (!csv_spill(out, file, error))
            return false;
    }
    return true;
}

const scene_table scene_models_table = {
    .file = "models.csv", .read = read_models, .write = write_models};
