/* Finding instances that the mods keep from ever drawing their full textures. */
#include "games/elden_ring/check/steps.h"

#include "report/quantity.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The instances that one file puts under one row. */
typedef struct stuck_group {
    install_file file;
    const texsim_draw_param *row; /* NULL for instances that have none */
    bool sets_row;                /* rather than uses one that was so already */
    const char *first;
    size_t count;
} stuck_group;

typedef struct row_search {
    checked_game *game;
    install_file tables[PARAM_TABLE_COUNT]; /* the mod's; a path is NULL where no mod has params */
    ARRAY(stuck_group) groups;
} row_search;

static const texsim_draw_param *row_of(const texsim_scene *scene, uint32_t instance)
{
    uint32_t row = scene->instances[instance].draw_param;
    return row == TEXSIM_NONE ? NULL : &scene->draw_params[row];
}

/* An instance turns full when d < (B - P) * s, and d is never negative. */
static bool can_turn_full(const texsim_draw_param *row)
{
    return row && (row->border - row->play) * row->scale > 0;
}

static bool find_tables(row_search *search, texsim_error *error)
{
    const game_source *source = &search->game->modded;
    const install_file *params = &source->mod_params;
    for (param_table which = 0; which < PARAM_TABLE_COUNT; which++)
        search->tables[which] = *params;
    install_files files = {0};
    bool ok = !params->is_directory ||
              install_walk(source->game, params->layer, params->relative, &files, error);
    for (size_t i = 0; i < files.count; i++) {
        param_table which = param_table_of_file(files.items[i].path);
        if (which != PARAM_TABLE_COUNT)
            search->tables[which] = files.items[i];
    }
    free(files.items);
    return ok;
}

static bool was_usable(const checked_game *game, int64_t id)
{
    const param_row *own = param_find(&game->vanilla.params.tables[PARAM_DRAW], id);
    texsim_draw_param row = {.scale = 1};
    if (own)
        game_params_fill_row(&game->vanilla.params, own, &row);
    return !own || can_turn_full(&row);
}

/* An instance is named after its map: "m10_00_00_00/AEG001_002_1000". */
static bool find_layout(const checked_game *game, const char *instance, install_file *layout,
                        texsim_error *error)
{
    map_name name;
    map_id map = {0};
    (void)snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(instance, "/"), instance);
    (void)map_id_parse(name.text, &map);
    return game_file_find(game->modded.game, game_layout_path(map).text, layout, error);
}

static bool count_in_group(row_search *search, stuck_group group, texsim_error *error)
{
    for (size_t i = search->groups.count; i-- > 0;) {
        stuck_group *known = &search->groups.items[i];
        if (known->file.path == group.file.path &&
            (known->row && group.row ? known->row->id == group.row->id : known->row == group.row)) {
            known->count++;
            return true;
        }
    }
    return ARRAY_PUSH(&search->groups, group, error);
}

static bool check_instance(row_search *search, const region *r, uint32_t instance,
                           texsim_error *error)
{
    const texsim_scene *scene = r->modded.import.scene, *vanilla = r->vanilla.import.scene;
    stuck_group group = {
        .row = row_of(scene, instance), .first = scene->instances[instance].name, .count = 1};
    if (can_turn_full(group.row))
        return true;
    uint32_t before = vanilla ? texsim_scene_find_instance(vanilla, group.first) : TEXSIM_NONE;
    if (before == TEXSIM_NONE ? !group.row : !can_turn_full(row_of(vanilla, before)))
        return true;

    group.sets_row = group.row && was_usable(search->game, group.row->id);
    if (group.sets_row)
        group.file = search->tables[PARAM_DRAW];
    else if (!find_layout(search->game, group.first, &group.file, error))
        return false;
    if (group.file.layer == INSTALL_BASE && before != TEXSIM_NONE)
        group.file = search->tables[PARAM_GEOMETRY];
    return group.file.layer == INSTALL_BASE || count_in_group(search, group, error);
}

static bool add_group(checked_game *game, const stuck_group *group, texsim_error *error)
{
    const texsim_draw_param *row = group->row;
    finding found = {FINDING_NEVER_FULL, group->file,
                     .fix = group->sets_row
                                ? "Set the row's tex_lv01_BorderDist above its tex_lv01_PlayDist."
                                : "Choose a row of PartsDrawParam whose tex_lv01_BorderDist is "
                                  "above its tex_lv01_PlayDist."};
    const char *cause = "It leaves objects without a row of PartsDrawParam";
    if (row)
        cause = arena_printf(
            &game->memory, error,
            "It %s row %" PRId64
            " of PartsDrawParam, with a border of %s m and a play (hysteresis) of %s m%s",
            group->sets_row ? "sets" : "uses", row->id, AS_TERM(row->border), AS_TERM(row->play),
            row->scale == 0 ? " at a scale of 0" : "");
    return cause && check_add_finding(game, found, error,
                                      "%s. So %s object%s will stay blurry at any distance (%s%s).",
                                      cause, AS_COUNT(group->count), plural(group->count),
                                      group->count > 1 ? "such as " : "", group->first);
}

bool check_draw_rows(checked_game *game, texsim_error *error)
{
    if (checked_game_mod_count(game) == 0)
        return true;
    row_search search = {.game = game};
    bool ok = find_tables(&search, error);
    for (const region *r = game->regions; r < game->regions + game->region_count; r++)
        for (uint32_t i = 0; ok && i < r->modded.import.scene->instance_count; i++)
            ok = check_instance(&search, r, i, error);
    for (size_t i = 0; ok && i < search.groups.count; i++)
        ok = add_group(game, &search.groups.items[i], error);
    free(search.groups.items);
    return ok;
}
