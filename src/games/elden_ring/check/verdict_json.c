/* The verdict as JSON. */
#include "games/elden_ring/check/verdict.h"

#include "games/elden_ring/game.h"
#include "report/summary_json.h"

#define MOST_TEXTURES 100

static json_t *mod_json(const checked_game *game, uint32_t layer)
{
    return json_user_text(layer == INSTALL_BASE ? NULL
                                                : install_layer_path(game->modded.game, layer));
}

json_t *check_spot_json(const check_verdict *v, const check_spot *spot)
{
    json_t *added = json_array();
    for (uint32_t layer = 0; layer <= checked_game_mod_count(v->game); layer++)
        if (spot->added[layer] != 0)
            added = json_appended(added, json_pack("{so sI}", "mod", mod_json(v->game, layer),
                                                   "bytes", (json_int_t)spot->added[layer]));
    return json_pack("{ss so so so so so}", "map", spot->region->name.text, "near",
                     json_user_text(spot->grace), "position", point_json(spot->position), "bytes",
                     json_count(spot->bytes), "vanilla_bytes", json_count(spot->vanilla_bytes),
                     "added", added);
}

static json_t *worst_json(const check_verdict *v)
{
    json_t *list = json_array();
    for (size_t i = 0; i < v->worst_count; i++)
        list = json_appended(list, check_spot_json(v, v->worst[i]));
    return list;
}

static json_t *maps_json(const check_verdict *v)
{
    json_t *list = json_array();
    for (size_t i = 0; i < v->game->region_count; i++) {
        const region *r = &v->game->regions[i];
        const region_verdict *judged = &v->regions[i];
        list = json_appended(list,
                             json_pack("{ss so so so so so}", "map", r->name.text, "near",
                                       json_user_text(judged->spots[0].grace), "places",
                                       json_count(r->modded.survey->places.count),
                                       "places_over_budget", json_count(judged->places_over_budget),
                                       "peak_bytes", json_count(r->modded.survey->peak_bytes),
                                       "vanilla_peak_bytes", json_count(r->vanilla_peak_bytes)));
    }
    return list;
}

static json_t *shape_json(const package_texture *texture)
{
    if (!texture)
        return json_null();
    const texsim_texture_form *shape = &texture->shape;
    return json_pack("{so so so ss}", "width", json_count(shape->width), "height",
                     json_count(shape->height), "mips", json_count(shape->mips), "format",
                     shape->format);
}

static json_t *textures_json(const check_verdict *v)
{
    json_t *list = json_array();
    for (size_t i = 0; i < MIN(v->textures.count, MOST_TEXTURES); i++) {
        const costly_texture *row = &v->textures.items[i];
        list = json_appended(
            list,
            json_pack("{so so so so so}", "texture", json_user_text(row->texture->name), "mod",
                      mod_json(v->game, row->layer), "bytes", json_count(row->bytes), "shape",
                      shape_json(row->texture), "vanilla_shape", shape_json(row->own)));
    }
    return list;
}

static json_t *findings_json(const checked_game *game)
{
    json_t *list = json_array();
    for (size_t i = 0; i < game->findings.count; i++) {
        const finding *found = &game->findings.items[i];
        list = json_appended(list, json_pack("{ss ss so so so so}", "severity",
                                             finding_is_error(found) ? "error" : "warning", "kind",
                                             finding_kind_name(found->kind), "file",
                                             json_user_text(found->file.path), "detail",
                                             json_user_text(found->detail), "fix",
                                             json_user_text(found->fix), "mod",
                                             mod_json(game, found->file.layer)));
    }
    return list;
}

static json_t *settings_json(const check_verdict *v)
{
    const checked_game *game = v->game;
    json_t *mods = json_array();
    for (uint32_t layer = 1; layer <= checked_game_mod_count(game); layer++)
        mods = json_appended(mods, mod_json(game, layer));
    return json_pack("{so so sb sb so so so so}", "install",
                     json_user_text(install_layer_path(game->modded.game, INSTALL_BASE)), "mods",
                     mods, "whole_game", game->is_whole_game, "stand_in", game->request.stand_in,
                     "cell", json_quantity(SURVEY_DEFAULT_CELL), "budget",
                     v->totals.budget ? json_count(v->totals.budget) : json_null(), "card",
                     game->card ? json_count(game->card) : json_null(), "reserve",
                     game->card ? json_count(game->reserve) : json_null());
}

/* Null where that is not known. */
static json_t *fits_json(const check_verdict *v)
{
    return v->outcome == OUTCOME_FITS   ? json_true()
           : v->outcome == OUTCOME_OVER ? json_false()
                                        : json_null();
}

json_t *check_json(const check_verdict *v, const char *command)
{
    const texsim_check *t = &v->totals;
    json_t *root = json_pack(
        "{si so ss so so so}", "format", SUMMARY_FORMAT, "command", json_user_text(command), "game",
        ELDEN_RING, "settings", settings_json(v), "assumed",
        assumed_json(&(texsim_assumption){"loading", CHECK_ASSUMED}, 1), "fits", fits_json(v));
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {
        {"peak_bytes", t->peak_bytes},
        {"vanilla_peak_bytes", t->vanilla_peak_bytes},
        {"peak_bound_bytes", v->peak_bound_bytes},
        {"places", t->places},
        {"places_over_budget", t->places_over_budget},
        {"errors", t->errors},
        {"warnings", t->warnings},
    };
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        root = json_with(root, counts[i].name, json_count(counts[i].value));
    root = json_with(root, "memory_is_at_least", json_boolean(v->is_at_least));
    root = json_with(root, "incomplete", incomplete_json(&t->incomplete));
    root = json_with(root, "notes", notes_json(v->game->notes.items, v->game->notes.count));
    root = json_with(root, "worst", worst_json(v));
    root =
        json_with(root, "most_added", v->rise.region ? check_spot_json(v, &v->rise) : json_null());
    root = json_with(root, "textures", textures_json(v));
    root = json_with(root, "maps", maps_json(v));
    return json_with(root, "findings", findings_json(v->game));
}

char *texsim_check_json(const texsim_check *result, const char *command, texsim_error *error)
{
    const check_verdict *v = check_verdict_of(result, error);
    return v ? json_take_text(check_json(v, command), error) : NULL;
}
