/* Turning ranges, thresholds, pins and residency into one reach for each bundle of forms. */
#include "commands/survey/needs.h"

#include "base/error.h"
#include "base/sort.h"
#include "engine/sim.h"

#include <math.h>
#include <stdlib.h>

#define LIMIT_NEEDS 500000000

/* When an active instance needs the full form of an asset that it uses. */
typedef enum full_need { FULL_NEVER, FULL_WHILE_ACTIVE, FULL_AT_LEVEL_0 } full_need;

static full_need full_need_of(const rules *r, uint32_t asset)
{
    const texsim_asset *row = &r->scene->assets[asset];
    if (!row->forms[TEXSIM_FULL].exists)
        return FULL_NEVER;
    if (r->options->residency == TEXSIM_RESIDENCY_BOTH || row->pin == TEXSIM_PIN_FULL)
        return FULL_WHILE_ACTIVE;
    return row->pin == TEXSIM_PIN_LOW ? FULL_NEVER : FULL_AT_LEVEL_0;
}

/* What is resident and is no form belongs to the policy. */
static bool size_forms(need_table *table, const texsim_sim *sim, texsim_error *error)
{
    const texsim_scene *scene = sim->rules.scene;
    table->form_bytes = array_new(table->form_count, sizeof *table->form_bytes, error);
    if (!table->form_bytes)
        return false;
    table->fixed_bytes = texsim_sim_counters(sim)->resident_bytes;
    for (uint32_t asset = 0; asset < scene->asset_count; asset++)
        for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++) {
            if (!scene->assets[asset].forms[level].exists)
                continue;
            uint64_t bytes = rules_form_bytes(&sim->rules, asset, level);
            table->form_bytes[needs_form(asset, level)] = bytes;
            if (texsim_sim_form(sim, asset, level).stage == TEXSIM_FORM_RESIDENT)
                table->fixed_bytes -= bytes;
        }
    return true;
}

static uint32_t model_bundle(const need_table *table, uint32_t model, full_need when)
{
    return table->form_count + 2 * model + (when == FULL_AT_LEVEL_0);
}

static bool list_bundle(need_table *table, const rules *r, uint32_t model, full_need when,
                        texsim_error *error)
{
    uint32_t count;
    const model_use *uses = rules_uses(r, &(texsim_instance){.model = model}, &count);
    if (!ARRAY_RESERVE(&table->members, table->members.count + 2 * (size_t)count, error))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t asset = uses[i].use.asset;
        if (when == FULL_WHILE_ACTIVE && r->scene->assets[asset].forms[TEXSIM_LOW].exists)
            table->members.items[table->members.count++] = needs_form(asset, TEXSIM_LOW);
        if (full_need_of(r, asset) == when)
            table->members.items[table->members.count++] = needs_form(asset, TEXSIM_FULL);
    }
    table->first_member[model_bundle(table, model, when) - table->form_count + 1] =
        (uint32_t)table->members.count;
    return true;
}

static bool list_bundles(need_table *table, const rules *r, texsim_error *error)
{
    table->first_member = array_new((size_t)(table->bundle_count - table->form_count) + 1,
                                    sizeof *table->first_member, error);
    bool ok = table->first_member != NULL;
    for (uint32_t model = 0; ok && model < r->scene->model_count; model++)
        ok = list_bundle(table, r, model, FULL_WHILE_ACTIVE, error) &&
             list_bundle(table, r, model, FULL_AT_LEVEL_0, error);
    return ok;
}

/* The least distance at which `distance * factor < threshold` is false. A division alone can be a
 * last bit off, and the survey would then differ from a replay at a place on the threshold. */
static double distance_at(double threshold, double factor)
{
    if (!(threshold > 0))
        return 0;
    double distance = threshold / factor;
    if (factor == 1 || isinf(distance))
        return distance;
    while (distance * factor >= threshold)
        distance = nextafter(distance, 0);
    while (distance * factor < threshold)
        distance = nextafter(distance, INFINITY);
    return distance;
}

/* The distance within which an active instance has the level at 0. */
static double level_reach(texsim_thresholds limits, const viewpoint *view, needs_kind kind)
{
    if (limits.switching != TEXSIM_SWITCHES)
        return limits.switching == TEXSIM_STAYS_FULL ? INFINITY : 0;
    double threshold = kind == NEEDS_AT_MOST ? MAX(limits.leave, limits.enter) * limits.scale
                                             : view->factors.kb * limits.enter * limits.scale;
    return distance_at(threshold, view->level_factor);
}

static bool is_empty(const need_table *table, uint32_t bundle)
{
    if (bundle < table->form_count)
        return false;
    const uint32_t *first = &table->first_member[bundle - table->form_count];
    return first[0] == first[1];
}

static void add_need(need_table *table, uint32_t bundle, double reach)
{
    if (reach <= 0 || is_empty(table, bundle))
        return;
    table->needs.items[table->needs.count++] = (need){reach, bundle};
    if (isfinite(reach))
        table->longest_reach = MAX(table->longest_reach, reach);
}

static int compare_reaches(const void *a, const void *b)
{
    return ORDER(((const need *)b)->reach, ((const need *)a)->reach);
}

static bool add_instance(need_table *table, const rules *r, const viewpoint *view,
                         const texsim_instance *instance, texsim_error *error)
{
    uint32_t use_count;
    const model_use *uses = rules_uses(r, instance, &use_count);
    size_t first = table->needs.count, most = first + use_count + 2;
    if (most > LIMIT_NEEDS)
        return FAIL_IN(error, TEXSIM_ERROR_LIMIT, r->scene->directory, 0,
                       "the instances have over 500 million levels; survey the scene in parts");
    if (!ARRAY_RESERVE(&table->needs, most, error))
        return false;

    double range = rules_range(r, instance);
    if (table->kind == NEEDS_AT_MOST)
        range += ACTIVATION_PLAY;
    add_need(table, model_bundle(table, instance->model, FULL_WHILE_ACTIVE), range);
    if (r->policy->scope == TEXSIM_LEVEL_PER_INSTANCE) {
        double reach = level_reach(rules_thresholds(r, instance, NULL), view, table->kind);
        add_need(table, model_bundle(table, instance->model, FULL_AT_LEVEL_0), MIN(reach, range));
    } else {
        for (const model_use *use = uses; use < uses + use_count; use++) {
            if (full_need_of(r, use->use.asset) != FULL_AT_LEVEL_0)
                continue;
            double reach = level_reach(rules_thresholds(r, instance, use), view, table->kind);
            add_need(table, needs_form(use->use.asset, TEXSIM_FULL), MIN(reach, range));
        }
        array_sort(table->needs.items + first, table->needs.count - first, sizeof(need),
                   compare_reaches);
    }
    needer added = {&instance->box, (uint32_t)first, (uint32_t)table->needs.count};
    return added.first == added.end || ARRAY_PUSH(&table->needers, added, error);
}

bool needs_gather(need_table *table, const texsim_sim *sim, needs_kind kind, texsim_error *error)
{
    const rules *r = &sim->rules;
    *table = (need_table){.kind = kind,
                          .form_count = 2 * r->scene->asset_count,
                          .bundle_count = 2 * (r->scene->asset_count + r->scene->model_count)};
    bool ok = size_forms(table, sim, error) && list_bundles(table, r, error);
    for (uint32_t i = 0; ok && i < r->scene->instance_count; i++)
        ok = add_instance(table, r, sim_view(sim), &r->scene->instances[i], error);
    return ok;
}

void needs_free(need_table *table)
{
    free(table->form_bytes);
    free(table->first_member);
    free(table->members.items);
    free(table->needs.items);
    free(table->needers.items);
}
