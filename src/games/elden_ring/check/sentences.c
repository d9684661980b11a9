/* The sentences of a verdict, so that the terminal and the page say the same. */
#include "games/elden_ring/check/verdict.h"

#include "report/caveats.h"
#include "report/quantity.h"

const char *check_outcome_title(const check_verdict *v)
{
    static const char *const titles[] = {[OUTCOME_NO_BUDGET] = "No budget",
                                         [OUTCOME_FITS] = "Fits",
                                         [OUTCOME_OVER] = "Does not fit",
                                         [OUTCOME_UNKNOWN] = "Cannot tell"};
    return titles[v->outcome];
}

static void write_against_budget(buffer *out, const check_verdict *v)
{
    const texsim_check *t = &v->totals;
    if (v->outcome == OUTCOME_OVER)
        buffer_printf(out, ", which is %s over the budget of %s",
                      AS_BYTES(t->peak_bytes - t->budget), AS_BYTES(t->budget));
    else if (v->outcome == OUTCOME_FITS)
        buffer_printf(out, ", which leaves %s of the budget of %s",
                      AS_BYTES(t->budget - t->peak_bytes), AS_BYTES(t->budget));
    else if (v->outcome == OUTCOME_UNKNOWN)
        buffer_printf(out, ". The budget is %s, but not everything was counted",
                      AS_BYTES(t->budget));
    buffer_text(out, ".");
}

void check_write_outcome(buffer *out, const check_verdict *v)
{
    const texsim_check *t = &v->totals;
    const char *at_least = v->is_at_least ? "at least " : "";
    if (t->places == 0) {
        buffer_text(out, "Memory was not measured, because no object of these maps has its model. "
                         "Unpack the game's asset and map folders.");
        return;
    }
    buffer_printf(out, "At the worst place, the map textures need %s%s", at_least,
                  AS_BYTES(t->peak_bytes));
    write_against_budget(out, v);
    if (checked_game_mod_count(v->game) > 0)
        buffer_printf(out, " Without mods, the worst place needs %s%s%s.", at_least,
                      AS_BYTES(t->vanilla_peak_bytes),
                      t->budget && t->vanilla_peak_bytes > t->budget ? ", which is over too" : "");
    if (v->outcome == OUTCOME_OVER)
        buffer_printf(out, " %s of %s places %s over the budget.", AS_COUNT(t->places_over_budget),
                      AS_COUNT(t->places), t->places_over_budget == 1 ? "is" : "are");
    if (v->outcome == OUTCOME_FITS && v->peak_bound_bytes > t->budget)
        buffer_printf(out, " It is close: a moving player may need up to %s.",
                      AS_BYTES(v->peak_bound_bytes));
}

void check_write_errors(buffer *out, const check_verdict *v)
{
    if (checked_game_mod_count(v->game) == 0) {
        buffer_text(out, "No mod was given. Add --mod or --profile.");
    } else if (v->game->findings.count == 0) {
        buffer_text(out, "No errors and no warnings in the mods' files.");
    } else {
        buffer_count(out, v->totals.errors, "error");
        buffer_text(out, " and ");
        buffer_count(out, v->totals.warnings, "warning");
        buffer_text(out, " in the mods' files.");
    }
}

void check_write_left_out(buffer *out, const check_verdict *v)
{
    if (!v->is_at_least && !v->totals.incomplete.missing_packages)
        return;
    incomplete_write(out, &v->totals.incomplete);
    buffer_text(out, v->is_at_least ? ". So the game needs at least what is shown, and maybe more."
                                    : ". Even a whole game lacks a few.");
    const texsim_incomplete *lacks = &v->totals.incomplete;
    if (lacks->missing_models || lacks->missing_materials)
        buffer_text(out, " Unpack all of the game's asset, map and material folders, with UXM or "
                         "Nuxe.");
}

void check_write_budget(buffer *out, const check_verdict *v)
{
    const checked_game *game = v->game;
    if (game->card)
        buffer_printf(out, "%s: your card's %s, minus your reserve of %s.", AS_BYTES(game->budget),
                      AS_BYTES(game->card), AS_BYTES(game->reserve));
}

void check_write_scope(buffer *out, const check_verdict *v)
{
    const checked_game *game = v->game;
    size_t worlds = 0;
    for (size_t i = 0; i < game->region_count; i++)
        worlds += game->regions[i].is_world;
    size_t dungeons = game->region_count - worlds;
    buffer_text(out,
                game->is_whole_game ? "The whole install: " : "Only the maps that you chose: ");
    if (worlds) {
        buffer_text(out, game->is_whole_game ? "" : "tiles of ");
        buffer_count(out, worlds, "open world");
    }
    buffer_text(out, worlds && dungeons ? " and " : "");
    if (dungeons)
        buffer_count(out, dungeons, "dungeon");
    if (checked_game_mod_count(game) > 0) {
        buffer_text(out, ", with ");
        buffer_count(out, checked_game_mod_count(game), "mod");
    }
    buffer_printf(out, ". A place is a cube of %s m with an object in it.",
                  AS_NUMBER(SURVEY_DEFAULT_CELL));
    if (worlds && !game->is_whole_game)
        buffer_text(out, " Other tiles add memory near them.");
}

void check_write_covers(buffer *out, const check_verdict *v)
{
    buffer_printf(out,
                  "Only the textures of the maps are counted. Characters, equipment, effects, "
                  "meshes, shadows, screen buffers and other programs %s.",
                  v->game->card ? "must fit in your reserve" : "need more video memory");
}

void check_write_next_step(buffer *out, const check_verdict *v)
{
    const checked_game *game = v->game;
    bool can_shrink = v->outcome == OUTCOME_OVER && v->rise.region, can_mend = false;
    for (size_t i = 0; i < game->findings.count; i++)
        can_mend |= game->findings.items[i].kind == FINDING_MISSING_TWIN ||
                    game->findings.items[i].kind == FINDING_STALE_TWIN;
    if (v->outcome == OUTCOME_NO_BUDGET)
        buffer_printf(
            out,
            "To learn whether the textures fit, add `--budget`, or `--card` and `--reserve`.%s",
            can_mend ? " " : "");
    if (v->outcome == OUTCOME_OVER && v->totals.vanilla_peak_bytes > v->totals.budget)
        buffer_printf(out, "Raise the budget: the game's own textures need %s.%s",
                      AS_BYTES(v->totals.vanilla_peak_bytes), can_shrink || can_mend ? " " : "");
    if (can_shrink || can_mend)
        buffer_printf(
            out,
            "Run `texsim fit` with the same arguments and `--out NEW_MOD`. It writes a mod "
            "with %s%s%s, and leaves your files as they are.",
            can_shrink ? "smaller textures" : "", can_shrink && can_mend ? " and " : "",
            can_mend ? "new twins" : "");
}

void check_write_place(buffer *out, const check_spot *spot)
{
    if (spot->grace) {
        buffer_text(out, "near ");
        buffer_escaped(out, spot->grace);
        buffer_printf(out, " (%s)", spot->region->name.text);
    } else {
        buffer_printf(out, "%s at %s, %s, %s", spot->region->name.text,
                      AS_DECIMAL(spot->position.x, 0), AS_DECIMAL(spot->position.y, 0),
                      AS_DECIMAL(spot->position.z, 0));
    }
}
