/* The page's map: a sample of the instances, with all that page/cause.js needs to say why each
 * looks as it does. These rows are most of a large page, so their numbers are written straight out.
 */
#include "base/cpu.h"
#include "base/number.h"
#include "base/random.h"
#include "report/rank.h"
#include "report/writers.h"
#include "scene/repackage.h"
#include "scene/textures.h"
#include "table/csv.h"

#include <math.h>
#include <stdlib.h>

/* More would slow the slider on a modest machine. */
#define MOST_INSTANCES 100000
#define MOST_SLOTS 1000 /* of a model */
#define LOOK_BITS 3
#define FETCH_AHEAD ((size_t)4) /* instances */

/* Every value is written with a comma after it, which the end of its array takes away. */

static void begin_array(buffer *out)
{
    buffer_u8(out, '[');
}

static void end_array(buffer *out)
{
    out->size -= !out->failed && out->data[out->size - 1] == ',';
    buffer_append(out, "],", 2);
}

static void write_null(buffer *out)
{
    buffer_text(out, "null,");
}

static void write_number(buffer *out, double value)
{
    if (isfinite(value))
        csv_number(out, value);
    else
        write_null(out);
}

static void write_metres(buffer *out, double value)
{
    write_number(out, round(value * 1000) / 1000);
}

static void write_index(buffer *out, uint32_t index)
{
    csv_integer(out, index == TEXSIM_NONE ? -1 : (int64_t)index);
}

static void write_name(buffer *out, const char *name)
{
    json_take_compact(page_name(name), out);
    buffer_u8(out, ',');
}

/* Latest first, each packed as moment, look during it, look after it; null if it is not known. */
static void write_history(buffer *out, const look_log *log, uint32_t key)
{
    if (!look_log_follows(log, key)) {
        write_null(out);
        return;
    }
    begin_array(out);
    for (const look_change *c = look_log_latest(log, key); c; c = look_log_before(log, c))
        csv_integer(out, (c->moment << LOOK_BITS | c->during) << LOOK_BITS | c->after);
    end_array(out);
}

/* [texsim_switching, enter, leave]; null if they are not known, or belong to the other scope. */
static void write_thresholds(buffer *out, const threshold_table *table, texsim_level_scope scope,
                             uint32_t index)
{
    if (!table->items || table->scope != scope) {
        write_null(out);
        return;
    }
    texsim_thresholds limits = table->items[index];
    begin_array(out);
    csv_count(out, limits.switching);
    write_number(out, limits.enter * limits.scale);
    write_number(out, limits.leave * limits.scale);
    end_array(out);
}

typedef enum table_id { INSTANCES, MODELS, ASSETS, TEXTURES, DRAW_PARAMS, TABLE_COUNT } table_id;

typedef struct map_rows {
    const results *results;
    buffer text[TABLE_COUNT];
    bool *is_written[TABLE_COUNT]; /* by index, for the rows that instances share */
} map_rows;

/* Begins a shared row with its index. NULL if there is no such row, or it is already written. */
static buffer *begin_row(map_rows *rows, table_id table, uint32_t index)
{
    if (index == TEXSIM_NONE || rows->is_written[table][index])
        return NULL;
    rows->is_written[table][index] = true;
    begin_array(&rows->text[table]);
    write_index(&rows->text[table], index);
    return &rows->text[table];
}

static uint32_t full_form_count(const texsim_scene *scene, uint32_t asset)
{
    return scene->assets[asset].forms[TEXSIM_FULL].exists ? scene_chain_length(scene, asset) : 0;
}

static void write_shape(buffer *out, texsim_texture_form shape)
{
    begin_array(out);
    csv_count(out, shape.width);
    csv_count(out, shape.height);
    end_array(out);
}

/* [index, name, [width, height] of its low form and then of each full one] */
static void add_texture(map_rows *rows, uint32_t index)
{
    buffer *out = begin_row(rows, TEXTURES, index);
    if (!out)
        return;
    const texsim_scene *scene = rows->results->scene;
    const texsim_texture *texture = &scene->textures[index];
    write_name(out, texture->name ? texture->name : "");
    write_shape(out, texture_drawn_at(scene, texture, TEXSIM_LOW));
    for (uint32_t mip = full_form_count(scene, texture->asset); mip-- > 0;)
        write_shape(out, texture_form_from_mip(texture->forms[TEXSIM_FULL], mip));
    end_array(out);
}

/* [bytes, history, thresholds] */
static void write_form(buffer *out, const results *r, uint32_t asset, texsim_level form)
{
    begin_array(out);
    csv_count(out, r->scene->assets[asset].forms[form].bytes);
    write_history(out, r->forms, form_key(asset, form));
    if (form == TEXSIM_FULL)
        write_thresholds(out, r->thresholds, TEXSIM_LEVEL_PER_ASSET, asset);
    end_array(out);
}

/* [index, name, pin, whether it is a chain of mips, its low form or null, each full form] */
static void add_asset(map_rows *rows, uint32_t index)
{
    buffer *out = begin_row(rows, ASSETS, index);
    if (!out)
        return;
    const results *r = rows->results;
    const texsim_asset *asset = &r->scene->assets[index];
    write_name(out, asset->name);
    csv_count(out, asset->pin);
    csv_count(out, scene_chain_place(r->scene, index));
    if (asset->forms[TEXSIM_LOW].exists)
        write_form(out, r, index, TEXSIM_LOW);
    else
        write_null(out);
    for (uint32_t i = 0, count = full_form_count(r->scene, index); i < count; i++)
        write_form(out, r, index + i, TEXSIM_FULL);
    end_array(out);
}

/* [index, name, how many slots, each as [asset, texture, span]] */
static void add_model(map_rows *rows, uint32_t index)
{
    buffer *out = begin_row(rows, MODELS, index);
    if (!out)
        return;
    const texsim_scene *scene = rows->results->scene;
    const texsim_model *model = &scene->models[index];
    write_name(out, model->name);
    csv_count(out, model->slot_count);
    for (uint32_t i = 0; i < MIN(model->slot_count, MOST_SLOTS); i++) {
        const texsim_slot *slot = &model->slots[i];
        uint32_t texture = texsim_scene_find_texture(scene, slot);
        begin_array(out);
        write_index(out, slot->asset);
        write_index(out, texture);
        write_number(out, slot->span);
        end_array(out);
        add_asset(rows, slot->asset);
        add_texture(rows, texture);
    }
    end_array(out);
}

/* [index, id, B, P, s, draw distance, thresholds] */
static void add_draw_param(map_rows *rows, uint32_t index)
{
    buffer *out = begin_row(rows, DRAW_PARAMS, index);
    if (!out)
        return;
    const texsim_draw_param *row = &rows->results->scene->draw_params[index];
    const double figures[] = {row->border, row->play, row->scale, row->draw_distance};
    csv_integer(out, row->id);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        write_number(out, figures[i]);
    write_thresholds(out, rows->results->thresholds, TEXSIM_LEVEL_PER_INSTANCE, index);
    end_array(out);
}

/* [name, model, draw parameters, the box's min x, y, z, its size x, y, z, span scale, history] */
static void add_instance(map_rows *rows, uint32_t index)
{
    const results *r = rows->results;
    const texsim_instance *instance = &r->scene->instances[index];
    texsim_vec3 min = instance->box.min, max = instance->box.max;
    const double box[] = {min.x, min.y, min.z, max.x - min.x, max.y - min.y, max.z - min.z};
    buffer *out = &rows->text[INSTANCES];
    begin_array(out);
    write_name(out, instance->name);
    write_index(out, instance->model);
    write_index(out, instance->draw_param);
    for (size_t i = 0; i < COUNT_OF(box); i++)
        write_metres(out, box[i]);
    write_number(out, texsim_scene_span_scale(r->scene, index));
    write_history(out, r->looks, index);
    end_array(out);
    add_model(rows, instance->model);
    add_draw_param(rows, instance->draw_param);
}

/* How many times likelier than one that was never active an instance is to be shown. */
static double sample_weight(unsigned looks)
{
    if (looks & LOOKS_AT_LEVEL_0)
        return 16;
    return looks ? 4 : 1;
}

/* The instances of highest priority are shown: a weighted random sample. It is negative for one
 * whose history is not known. */
static double sample_priority(const void *context, size_t index)
{
    const results *r = context;
    uint32_t instance = (uint32_t)index;
    if (!look_log_follows(r->looks, instance))
        return -1;
    if (instance == r->summary->worst_pop_in.instance)
        return INFINITY;
    rng draw = {instance};
    return sample_weight(look_log_ever(r->looks, instance)) / (1 - random_between(&draw, 0, 1));
}

static size_t size_of(const map_rows *rows)
{
    size_t size = 0;
    for (table_id table = 0; table < TABLE_COUNT; table++)
        size += rows->text[table].size;
    return size;
}

/* The sample is in no order, so each instance is fetched ahead: its row, and then what that leads
 * to. */
static void fetch_ahead(const results *r, const ranked *next)
{
    cpu_prefetch(&r->scene->instances[next[2 * FETCH_AHEAD].index].name);
    cpu_prefetch(&r->scene->instances[next[2 * FETCH_AHEAD].index].box.max);
    cpu_prefetch(&r->looks->histories[next[2 * FETCH_AHEAD].index]);
    cpu_prefetch(r->scene->instances[next[FETCH_AHEAD].index].name);
    cpu_prefetch(look_log_latest(r->looks, (uint32_t)next[FETCH_AHEAD].index));
}

static bool choose_instances(map_rows *rows, size_t room)
{
    texsim_error unused;
    const results *r = rows->results;
    const texsim_scene *scene = r->scene;
    const uint32_t counts[TABLE_COUNT] = {[MODELS] = scene->model_count,
                                          [ASSETS] = scene->asset_count,
                                          [TEXTURES] = scene->texture_count,
                                          [DRAW_PARAMS] = scene->draw_param_count};
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        rows->is_written[table] = array_new(counts[table], sizeof(bool), &unused);
        if (!rows->is_written[table])
            return false;
    }
    ranked *order = rank_top(sample_priority, r, scene->instance_count, MOST_INSTANCES, &unused);
    if (!order)
        return false;
    size_t most = MIN(scene->instance_count, MOST_INSTANCES);
    for (size_t i = 0; i < most && order[i].score >= 0 && size_of(rows) < room; i++) {
        if (i + 2 * FETCH_AHEAD < most)
            fetch_ahead(r, &order[i]);
        add_instance(rows, (uint32_t)order[i].index);
    }
    free(order);
    return true;
}

static json_t *view_json(map_view view)
{
    return json_pack("{so so so so sI}", "left", page_metres(view.area.min.x), "right",
                     page_metres(view.area.max.x), "bottom", page_metres(view.area.min.z), "top",
                     page_metres(view.area.max.z), "moment", (json_int_t)view.moment);
}

void page_append_map(const results *r, size_t size_limit, buffer *out)
{
    static const char *const keys[TABLE_COUNT] = {"instances", "models", "assets", "textures",
                                                  "drawParams"};
    map_rows rows = {.results = r};
    out->failed |= !choose_instances(&rows, size_limit);
    buffer_text(out, "{");
    for (table_id table = 0; table < TABLE_COUNT; table++) {
        buffer_printf(out, "\"%s\":[", keys[table]);
        buffer_append(out, rows.text[table].data, rows.text[table].size);
        end_array(out);
        out->failed |= rows.text[table].failed;
        buffer_free(&rows.text[table]);
        free(rows.is_written[table]);
    }
    buffer_text(out, "\"withoutRow\":");
    write_thresholds(out, r->thresholds, TEXSIM_LEVEL_PER_INSTANCE, r->scene->draw_param_count);
    buffer_text(out, "\"rule\":");
    json_take_compact(json_pack("{sb sb}", "isPerAsset",
                                r->thresholds->scope == TEXSIM_LEVEL_PER_ASSET, "ignoresFov",
                                r->thresholds->ignores_fov),
                      out);
    buffer_text(out, ",\"view\":");
    json_take_compact(view_json(r->view), out);
    buffer_text(out, "}");
}
