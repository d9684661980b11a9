/* What a fit tells the person who ran it, and fit.json. */
#include "games/elden_ring/fit/fitting.h"

#include "base/error.h"
#include "games/elden_ring/check/verdict.h"
#include "io/path.h"
#include "report/caveats.h"
#include "report/paragraph.h"
#include "report/quantity.h"
#include "report/summary_json.h"

#include <stdio.h>
#include <stdlib.h>

#define MOST_CHANGES_SHOWN 8

#define UNTESTED \
    "The new mod has the layout of published mods, but it has not been loaded in the game. Try " \
    "it offline first."
#define SEEN_LEAST "texsim's own measure of sharpness chose the losses that are hardest to see."

static const fitting *fitting_of(const texsim_fit *result, texsim_error *error)
{
    if (!result)
        texsim_fail(error, TEXSIM_ERROR_USAGE, "the result of the fit is NULL");
    return (const fitting *)result;
}

static bool is_at_least(const fitting *fit)
{
    return texsim_incomplete_lowers_memory(&fit->totals.incomplete);
}

/* Text. */

static const char *title_of(const fitting *fit)
{
    const texsim_fit *t = &fit->totals;
    if (!t->budget)
        return "No budget";
    if (t->places_over_budget)
        return "Does not fit";
    return is_at_least(fit) || t->places == 0 ? "Cannot tell" : fit->dry_run ? "Would fit" : "Fits";
}

static void write_outcome(buffer *text, const fitting *fit)
{
    const texsim_fit *t = &fit->totals;
    if (t->places == 0) {
        buffer_text(text,
                    "Memory was not measured, because no object of these maps has its model.");
        return;
    }
    if (t->places_over_budget)
        buffer_printf(text, "The budget of %s cannot be met. ", AS_BYTES(t->budget));
    buffer_printf(text, "%s worst place needs %s%s: ", t->files ? "With the new mod, the" : "The",
                  is_at_least(fit) ? "at least " : "", AS_BYTES(t->peak_bytes));
    fit_write_place(text, fit, fit->worst_place);
    if (t->files)
        buffer_printf(text, ". Before, the worst needed %s", AS_BYTES(t->peak_bytes_before));
    buffer_printf(text, ". Without mods, it is %s.", AS_BYTES(t->vanilla_peak_bytes));
    if (t->budget)
        buffer_printf(text, " Places over the budget of %s: %s of %s before, and %s after.",
                      AS_BYTES(t->budget), AS_COUNT(t->places_over_budget_before),
                      AS_COUNT(t->places), AS_COUNT(t->places_over_budget));
    else
        buffer_text(text, " No texture is shrunk without --budget, or --card and --reserve.");
}

static void write_budget(buffer *text, const fitting *fit)
{
    const checked_game *game = fit->game;
    if (game->card)
        buffer_printf(text, "Your card's %s, minus your reserve of %s.", AS_BYTES(game->card),
                      AS_BYTES(game->reserve));
}

static bool has_split_textures(const checked_game *game)
{
    for (size_t i = 0; i < game->region_count; i++)
        if (game->regions[i].modded.import.split_texture_count > 0)
            return true;
    return false;
}

static void write_obstacles(buffer *text, const fitting *fit)
{
    const texsim_fit *t = &fit->totals;
    if (t->places_over_budget == 0)
        return;
    if (t->vanilla_peak_bytes > t->budget)
        buffer_text(text, "The game is over this budget even without mods. ");
    buffer_text(text, "Where the budget is still exceeded, the mods' textures are as small as fit "
                      "may make them. It leaves the game's own textures alone, and cannot shrink "
                      "cube maps or textures without mips.");
    if (has_split_textures(fit->game))
        buffer_text(text, " It does not rewrite split binders (.tpfbdt).");
    buffer_printf(text, " Raise the budget%s or remove a mod.",
                  fit->below_unmodded ? "," : ", allow smaller textures with --below-unmodded,");
}

static void write_counts(buffer *text, const fitting *fit)
{
    const texsim_fit *t = &fit->totals;
    if (t->files == 0) {
        buffer_text(text, t->places_over_budget ? "None can be made." : "None are needed.");
        return;
    }
    buffer_count(text, t->textures_shrunk, "texture");
    buffer_text(text, " shrunk and ");
    buffer_count(text, t->twins_made, "twin");
    buffer_text(text, " made, in ");
    buffer_count(text, t->files, "file");
    buffer_text(text, ". Nothing is encoded again: only top mips are dropped.");
}

static void write_left_out(buffer *text, const fitting *fit)
{
    if (!is_at_least(fit))
        return;
    incomplete_write(text, &fit->totals.incomplete);
    buffer_text(text, ". So the game needs at least what is shown, and maybe more.");
}

static void write_errors(buffer *text, const fitting *fit)
{
    if (fit->totals.errors_left == 0)
        return;
    buffer_text(text, "The mods' files still have ");
    buffer_count(text, fit->totals.errors_left, "error");
    buffer_text(text, " that fit cannot fix. Run `texsim check` to see what to do.");
}

static game_path size_text(texsim_texture_form shape)
{
    game_path size;
    snprintf(size.text, sizeof size.text, "%ux%u", shape.width, shape.height);
    return size;
}

static void write_change(buffer *out, const fitting *fit, const fit_change *change)
{
    buffer_printf(out, "%11s %11s  %s%-9s ",
                  change->old ? size_text(change->old->source->shape).text : "none",
                  size_text(fit_shape_after(change->from, change->drop)).text,
                  change->saved < 0 ? "-" : " ", AS_BYTES(llabs(change->saved)));
    buffer_escaped(out, fit_change_texture(change).text);
    double within = fit_change_softer_within(fit, change);
    if (isnan(within))
        buffer_printf(out, ": %s\n", fit_change_kind(change));
    else if (within > 0)
        buffer_printf(out, ": softer within %s m\n", AS_DECIMAL(within, 1));
    else
        buffer_text(out, ": no visible loss\n");
}

/* With no folder to hold the list, all of it is shown. */
static void write_changes(buffer *out, const fitting *fit)
{
    size_t count = fit->changes.count;
    size_t shown = fit->directory ? MIN(count, MOST_CHANGES_SHOWN) : count;
    if (count > 0)
        buffer_printf(out, "\n%11s %11s   %-9s %s\n", "Was", "Becomes", "Saves", "Texture");
    for (size_t i = 0; i < shown; i++)
        write_change(out, fit, &fit->changes.items[i]);
    if (shown < count)
        buffer_printf(out, "and %s more, in " FIT_LIST_NAME "\n", AS_COUNT(count - shown));
    buffer_text(out, "\n");
}

static void write_scope(buffer *text, const fitting *fit)
{
    if (!fit->game->is_whole_game)
        buffer_text(text, "Only the maps that you chose. Other maps may be over the budget, and "
                          "show the same textures from nearer. ");
    buffer_text(text, "Only the textures of the maps are counted, as in `texsim check`.");
}

static void write_assumed(buffer *text, const fitting *fit)
{
    buffer_text(text, CHECK_ASSUMED);
    if (fit->totals.textures_shrunk)
        buffer_printf(text, " " SEEN_LEAST " The screen has %u lines (--screen-height).",
                      fit->screen_height);
}

static void write_next_step(buffer *text, const fitting *fit)
{
    if (fit->dry_run) {
        buffer_text(text, "This was a dry run, so no texture was written.");
    } else if (fit->totals.files > 0) {
        buffer_text(text, "Keep your mods, and load the folder ");
        buffer_escaped(text, fit->directory);
        buffer_text(text, " over them: first in ModEngine2's list, or last in me3's. When a mod "
                          "changes, take it out of the list and run fit again.");
    }
    if (fit->directory) {
        buffer_text(text, text->size ? " The list of changes is " : "The list of changes is ");
        buffer_escaped(text, fit->directory);
        buffer_printf(text, "%s" FIT_LIST_NAME ".", *path_name(fit->directory) ? "/" : "");
    }
}

static void write_paragraph(buffer *out, const char *label, const fitting *fit,
                            void (*write)(buffer *, const fitting *))
{
    buffer text = {0};
    write(&text, fit);
    paragraph_take(out, label, &text);
    buffer_free(&text);
}

char *texsim_fit_text(const texsim_fit *result, texsim_error *error)
{
    const fitting *fit = fitting_of(result, error);
    if (!fit)
        return NULL;
    buffer out = {0}, note = {0};
    write_paragraph(&out, title_of(fit), fit, write_outcome);
    write_paragraph(&out, "Budget", fit, write_budget);
    write_paragraph(&out, "Why", fit, write_obstacles);
    write_paragraph(&out, "Not counted", fit, write_left_out);
    write_paragraph(&out, "Errors", fit, write_errors);
    write_paragraph(&out, "Changes", fit, write_counts);
    write_changes(&out, fit);
    write_paragraph(&out, "Covers", fit, write_scope);
    write_paragraph(&out, "Assumed", fit, write_assumed);
    for (size_t i = 0; i < fit->game->notes.count; i++) {
        buffer_escaped(&note, fit->game->notes.items[i]);
        paragraph_take(&out, "Note", &note);
    }
    if (fit->totals.files > 0)
        paragraph_write(&out, "Untested", UNTESTED);
    write_paragraph(&out, "Next", fit, write_next_step);
    buffer_free(&note);
    return buffer_take_text(&out, error);
}

/* JSON. */

static json_t *with_file(json_t *files, const char *name, fit_stamp stamp)
{
    return json_with(files, name,
                     json_pack("{s:o, s:o}", "size", json_count(stamp.size), "crc32",
                               json_count(stamp.checksum)));
}

static json_t *files_json(const fitting *fit)
{
    json_t *files = json_object();
    for (size_t i = 0; !fit->dry_run && i < fit->package_count; i++) {
        const fit_package *package = &fit->packages[i];
        for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++)
            if (package->forms[level].is_written)
                files = with_file(files, fit_file_name(package, level).text,
                                  package->forms[level].file);
    }
    return fit->directory ? with_file(files, FIT_LIST_NAME, fit->list) : files;
}

static json_t *changes_json(const fitting *fit)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < fit->changes.count; i++) {
        const fit_change *change = &fit->changes.items[i];
        texsim_texture_form shape = fit_shape_after(change->from, change->drop);
        rows = json_appended(
            rows, json_pack("{s:s, s:o, s:s, s:o, s:o, s:o, s:I}", "file",
                            fit_file_name(change->package, change->form).text, "texture",
                            json_user_text(fit_change_texture(change).text), "change",
                            fit_change_kind(change), "width", json_count(shape.width), "height",
                            json_count(shape.height), "mips_dropped", json_count(change->drop),
                            "saved_bytes", (json_int_t)change->saved));
    }
    return rows;
}

static json_t *sentences_json(const char *const *sentences, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = json_appended(list, json_user_text(sentences[i]));
    return list;
}

json_t *fit_json(const fitting *fit)
{
    static const char *const assumed[] = {CHECK_ASSUMED, SEEN_LEAST, UNTESTED};
    const texsim_fit *t = &fit->totals;
    const struct {
        const char *name;
        uint64_t value;
    } counts[] = {{"screen_height", fit->screen_height},
                  {"peak_bytes", t->peak_bytes},
                  {"peak_bytes_before", t->peak_bytes_before},
                  {"vanilla_peak_bytes", t->vanilla_peak_bytes},
                  {"places", t->places},
                  {"places_over_budget", t->places_over_budget},
                  {"places_over_budget_before", t->places_over_budget_before},
                  {"textures_shrunk", t->textures_shrunk},
                  {"twins_made", t->twins_made},
                  {"errors_left", t->errors_left}};
    json_t *root = json_pack(
        "{s:i, s:o, s:b, s:b, s:b, s:o}", "format", 1, "command", json_user_text(fit->command),
        "dry_run", fit->dry_run, "below_unmodded", fit->below_unmodded, "whole_game",
        fit->game->is_whole_game, "budget", t->budget ? json_count(t->budget) : json_null());
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        root = json_with(root, counts[i].name, json_count(counts[i].value));
    root = json_with(root, "memory_is_at_least", json_boolean(is_at_least(fit)));
    root = json_with(root, "incomplete", incomplete_json(&t->incomplete));
    root = json_with(root, "assumed", sentences_json(assumed, COUNT_OF(assumed)));
    root = json_with(root, "notes", sentences_json(fit->game->notes.items, fit->game->notes.count));
    root = json_with(root, "changes", changes_json(fit));
    return json_with(root, "files", files_json(fit));
}

char *texsim_fit_json(const texsim_fit *result, texsim_error *error)
{
    const fitting *fit = fitting_of(result, error);
    return fit ? json_take_text(fit_json(fit), error) : NULL;
}
