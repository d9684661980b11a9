/* The page's map: a sample of the instances, each with its history, model and draw parameters. */
#include "base/number.h"
#include "base/random.h"
#include "io/json.h"
#include "report/rank.h"
#include "report/writers.h"
#include "scene/repackage.h"
#include "table/csv.h"

#include <math.h>
#include <stdlib.h>

/* More would slow the slider on a modest machine. */
#define MOST_INSTANCES 100000
#define MOST_ASSETS_OF_MODEL 16
#define LOOK_BITS 3

/* The rows of a JSON array, written one at a time so that their size is known. */
typedef struct row_list {
    buffer text;
    size_t count;
    bool *written; /* by index, for rows that instances share */
} row_list;

typedef struct map_rows {
    row_list instances, models, draw_params;
} map_rows;

static void add_row(row_list *rows, json_t *row)
{
    buffer_text(&rows->text, rows->count++ ? "," : "");
    json_take_compact(row, &rows->text);
}

static bool is_first_use(row_list *rows, uint32_t index)
{
    bool first = !rows->written[index];
    rows->written[index] = true;
    return first;
}

static bool repeats_an_asset(const uint32_t *assets, size_t count, uint32_t asset)
{
    for (size_t i = 0; i < count; i++)
        if (assets[i] == asset)
            return true;
    return false;
}

/* The full form of a chain is all of its streamed mips. */
static json_t *form_bytes(const texsim_scene *scene, uint32_t asset, texsim_level form)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0, length = scene_chain_length(scene, asset); i < length; i++)
        bytes += scene->assets[asset + i].forms[form].bytes;
    return scene->assets[asset].forms[form].exists ? json_count(bytes) : json_null();
}

/* [index, name, slots, [[asset, low bytes, full bytes, pin] ...]] */
static json_t *model_json(const texsim_scene *scene, uint32_t index)
{
    const texsim_model *model = &scene->models[index];
    uint32_t listed[MOST_ASSETS_OF_MODEL];
    size_t count = 0;
    json_t *assets = json_array();
    for (uint32_t i = 0; i < model->slot_count && count < MOST_ASSETS_OF_MODEL; i++) {
        if (repeats_an_asset(listed, count, model->slots[i].asset))
            continue;
        listed[count++] = model->slots[i].asset;
        const texsim_asset *asset = &scene->assets[model->slots[i].asset];
        assets =
            json_appended(assets, json_pack("[oooi]", page_name(asset->name),
                                            form_bytes(scene, model->slots[i].asset, TEXSIM_LOW),
                                            form_bytes(scene, model->slots[i].asset, TEXSIM_FULL),
                                            (int)asset->pin));
    }
    return json_pack("[IoIo]", (json_int_t)index, page_name(model->name),
                     (json_int_t)model->slot_count, assets);
}

/* [index, id, B, P, s, draw distance] */
static json_t *draw_param_json(const texsim_scene *scene, uint32_t index)
{
    const texsim_draw_param *row = &scene->draw_params[index];
    return json_pack("[IIoooo]", (json_int_t)index, (json_int_t)row->id, json_quantity(row->border),
                     json_quantity(row->play), json_quantity(row->scale),
                     json_quantity(row->draw_distance));
}

/* The instances are most of a large page, so their numbers are written without a tree of values. */
static void write_number(buffer *out, double value)
{
    buffer_text(out, isfinite(value) ? number_format_rounded(value, 2).text : "null");
    buffer_text(out, ",");
}

/* Turns the last comma, if there is one, into the end of an array. */
static void end_array(buffer *out)
{
    out->size -= !out->failed && out->data[out->size - 1] == ',';
    buffer_text(out, "]");
}

/* Latest first, each packed as moment, look during it, look after it. */
static void write_history(buffer *out, const look_log *log, uint32_t instance)
{
    buffer_text(out, "[");
    for (const look_change *c = look_log_latest(log, instance); c; c = look_log_before(log, c))
        csv_integer(out, (c->moment << LOOK_BITS | c->during) << LOOK_BITS | c->after);
    end_array(out);
}

/* [name, model, draw parameters, the box's min x, y, z, its size x, y, z, history] */
static void write_instance(buffer *out, const results *r, uint32_t index)
{
    const texsim_instance *instance = &r->scene->instances[index];
    texsim_vec3 min = instance->box.min, max = instance->box.max;
    const double box[] = {min.x, min.y, min.z, max.x - min.x, max.y - min.y, max.z - min.z};
    buffer_text(out, "[");
    json_take_compact(page_name(instance->name), out);
    buffer_text(out, ",");
    csv_count(out, instance->model);
    csv_integer(out, instance->draw_param == TEXSIM_NONE ? -1 : (int64_t)instance->draw_param);
    for (size_t i = 0; i < COUNT_OF(box); i++)
        write_number(out, box[i]);
    write_history(out, r->looks, index);
    end_array(out);
}

static void add_instance(map_rows *rows, const results *r, uint32_t index)
{
    const texsim_instance *instance = &r->scene->instances[index];
    buffer_text(&rows->instances.text, rows->instances.count++ ? "," : "");
    write_instance(&rows->instances.text, r, index);
    if (is_first_use(&rows->models, instance->model))
        add_row(&rows->models, model_json(r->scene, instance->model));
    if (instance->draw_param != TEXSIM_NONE &&
        is_first_use(&rows->draw_params, instance->draw_param))
        add_row(&rows->draw_params, draw_param_json(r->scene, instance->draw_param));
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
    return rows->instances.text.size + rows->models.text.size + rows->draw_params.text.size;
}

static bool choose_instances(map_rows *rows, const results *r, size_t room)
{
    texsim_error unused;
    const texsim_scene *scene = r->scene;
    rows->models.written = array_new(scene->model_count, sizeof(bool), &unused);
    rows->draw_params.written = array_new(scene->draw_param_count, sizeof(bool), &unused);
    ranked *order = rank_top(sample_priority, r, scene->instance_count, MOST_INSTANCES, &unused);
    bool ok = rows->models.written && rows->draw_params.written && order;
    size_t most = ok ? MIN(scene->instance_count, MOST_INSTANCES) : 0;
    for (size_t i = 0; i < most && order[i].score >= 0 && size_of(rows) < room; i++)
        add_instance(rows, r, (uint32_t)order[i].index);
    free(order);
    return ok;
}

static void take_rows(row_list *rows, const char *key, buffer *out)
{
    buffer_printf(out, ",\"%s\":[", key);
    buffer_append(out, rows->text.data, rows->text.size);
    buffer_text(out, "]");
    out->failed |= rows->text.failed;
    buffer_free(&rows->text);
    free(rows->written);
}

static json_t *view_json(const results *r)
{
    map_view view = map_view_of(r);
    return json_pack("{so so so so sI}", "left", page_metres(view.area.min.x), "right",
                     page_metres(view.area.max.x), "bottom", page_metres(view.area.min.z), "top",
                     page_metres(view.area.max.z), "moment", (json_int_t)view.moment);
}

void page_append_map(const results *r, size_t size_limit, buffer *out)
{
    map_rows rows = {0};
    buffer_text(out, "{\"view\":");
    json_take_compact(view_json(r), out);
    if (!choose_instances(&rows, r, size_limit - MIN(size_limit, out->size)))
        out->failed = true;
    take_rows(&rows.instances, "instances", out);
    take_rows(&rows.models, "models", out);
    take_rows(&rows.draw_params, "drawParams", out);
    buffer_text(out, "}");
}
