/* A survey as JSON. */
#include "commands/survey/verdict.h"

#include "report/summary_json.h"
#include "scene/landmarks.h"

#define MOST_ASSETS 10

/* The settings of a replay that change no figure of a survey. */
static const char *const idle_settings[] = {"fps",   "from",   "to",    "linger", "clock",
                                            "speed", "device", "start", "window", "device_profile"};

static json_t *applied_settings(const verdict *v)
{
    json_t *replay = summary_json(v->own->basis, v->own->scene, NULL);
    json_t *settings = json_incref(json_object_get(replay, "settings"));
    json_decref(replay);
    for (size_t i = 0; i < COUNT_OF(idle_settings); i++)
        json_object_del(settings, idle_settings[i]);
    if (v->budget != TEXSIM_NO_BUDGET)
        settings = json_with(settings, "budget", json_count(v->budget));
    return json_with(settings, "cell", json_quantity(v->own->places.cell));
}

static json_t *applied_assumptions(const texsim_summary *basis)
{
    json_t *list = json_array();
    for (const texsim_assumption *rule = basis->assumed;
         rule < basis->assumed + basis->assumed_count; rule++)
        if (verdict_depends_on(rule))
            list =
                json_appended(list, json_pack("{ss ss}", "name", rule->name, "text", rule->text));
    return list;
}

static json_t *assets_json(const verdict *v, const spot *at)
{
    json_t *list = json_array();
    for (size_t i = 0; i < MIN(at->assets.count, MOST_ASSETS); i++) {
        const asset_row *row = &at->assets.items[i];
        json_t *asset = json_pack("{so so so}", "asset", json_user_text(row->name), "mod",
                                  json_user_text(row->mod), "bytes", json_count(row->bytes));
        if (v->other)
            asset = json_with(asset, "other_bytes", json_count(row->other_bytes));
        list = json_appended(list, asset);
    }
    return list;
}

static json_t *spots_json(const verdict *v, const spot_list *spots)
{
    json_t *list = json_array();
    for (size_t i = 0; i < spots->count; i++) {
        texsim_place p = verdict_place(v, spots->items[i].place);
        json_t *item = json_pack("{so so so}", "position", point_json(p.position), "bytes",
                                 json_count(p.bytes), "bound_bytes", json_count(p.bound_bytes));
        item =
            json_with(item, "near", json_user_text(scene_landmark_near(v->own->scene, p.position)));
        if (v->other)
            item = json_with(item, "other_bytes", json_count(p.other_bytes));
        if (spots == &v->worst)
            item = json_with(item, "time", json_quantity(verdict_visit_time(v, i)));
        list = json_appended(list, json_with(item, "assets", assets_json(v, &spots->items[i])));
    }
    return list;
}

static json_t *with_caveats(json_t *object, const texsim_scene *scene)
{
    object = json_with(object, "memory_is_at_least",
                       json_boolean(texsim_incomplete_lowers_memory(&scene->incomplete)));
    object = json_with(object, "incomplete", incomplete_json(&scene->incomplete));
    return json_with(object, "notes", notes_json(scene->notes, scene->note_count));
}

static json_t *against_json(const verdict *v)
{
    json_t *against =
        json_pack("{so so so so}", "peak_bytes", json_count(v->other->peak_bytes), "places_higher",
                  json_count(v->higher), "places_lower", json_count(v->lower), "instances_outside",
                  json_count(v->instances_outside));
    against = with_caveats(against, v->other->scene);
    return json_with(against, "differences", spots_json(v, &v->differences));
}

/* Null where that is not known. */
static json_t *fits_json(const verdict *v)
{
    if (v->totals.places_over_budget)
        return json_false();
    bool is_known =
        v->budget != TEXSIM_NO_BUDGET && !texsim_incomplete_lowers_memory(&v->totals.incomplete);
    return is_known ? json_true() : json_null();
}

char *texsim_survey_json(const texsim_survey *result, const char *command, texsim_error *error)
{
    const verdict *v = verdict_of(result, error);
    if (!v)
        return NULL;
    json_t *root =
        json_pack("{si so so so so so}", "format", SUMMARY_FORMAT, "command",
                  json_user_text(command), "game", json_user_text(v->own->basis->game), "settings",
                  applied_settings(v), "assumed", applied_assumptions(v->own->basis),
                  "peak_position", point_json(verdict_place(v, result->peak_place).position));
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"peak_bytes", result->peak_bytes},
        {"peak_bound_bytes", result->peak_bound_bytes},
        {"places", result->place_count},
        {"places_over_budget", result->places_over_budget},
        {"bounds_over_budget", result->bounds_over_budget},
        {"assets", v->covered.assets},
        {"assets_met", v->covered.assets_met},
        {"mod_assets", v->covered.mod_assets},
        {"mod_assets_met", v->covered.mod_assets_met},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        root = json_with(root, counts[i].name, json_count(counts[i].value));
    root = with_caveats(json_with(root, "fits", fits_json(v)), v->own->scene);
    root = json_with(root, "worst", spots_json(v, &v->worst));
    if (v->other)
        root = json_with(root, "against", against_json(v));
    return json_take_text(root, error);
}
