/* A survey's verdict, for the terminal. */
#include "commands/survey/verdict.h"

#include "report/caveats.h"
#include "report/paragraph.h"
#include "report/quantity.h"
#include "scene/landmarks.h"

#include <stdio.h>

#define CELL_WIDTH 12
#define MOST_ASSETS 3

static const char *at_least(const survey *s)
{
    return texsim_incomplete_lowers_memory(&s->scene->incomplete) ? "at least " : "";
}

static void write_heading(buffer *out, const verdict *v)
{
    buffer_escaped(out, v->own->basis->game);
    buffer_text(out, ": ");
    buffer_count(out, v->covered.assets, "asset");
    buffer_text(out, ", ");
    buffer_count(out, v->own->scene->instance_count, "instance");
    buffer_text(out, "; ");
    buffer_count(out, v->totals.place_count, "place");
    buffer_printf(out, ", in cubes of %s m\n\n", AS_TERM(v->own->places.cell));
}

static void write_left_out(buffer *out, const verdict *v, buffer *text)
{
    caveat_left_out(text, &v->totals.incomplete);
    if (!text->size)
        return;
    paragraph_take(out, *at_least(v->own) ? "INCOMPLETE" : "Left out", text);
    buffer_text(out, "\n");
}

static void write_position(buffer *out, const verdict *v, texsim_vec3 p)
{
    const char *name = scene_landmark_near(v->own->scene, p);
    buffer_printf(out, "(%s, %s, %s)%s", AS_TERM(p.x), AS_TERM(p.y), AS_TERM(p.z),
                  name ? ", near " : "");
    buffer_escaped(out, name ? name : "");
}

static void judge_budget(buffer *text, const verdict *v)
{
    const texsim_survey *t = &v->totals;
    buffer_text(text, AS_BYTES(v->budget));
    if (t->places_over_budget) {
        buffer_printf(text, ", EXCEEDED in %s%s of ", at_least(v->own),
                      AS_COUNT(t->places_over_budget));
        buffer_count(text, t->place_count, "place");
        buffer_printf(text, ", by %s%s at the worst.", at_least(v->own),
                      AS_BYTES(t->peak_bytes - v->budget));
        if (v->own->basis->options.residency == TEXSIM_RESIDENCY_ON_DEMAND)
            buffer_text(text,
                        " Under that budget, a replay would not load some full textures there.");
        return;
    }
    if (*at_least(v->own))
        buffer_text(text, ". What was counted stays within it, but the scene may not.");
    else
        buffer_printf(text, ", met at every place, with %s to spare.",
                      AS_BYTES(v->budget - t->peak_bytes));
    if (t->bounds_over_budget) {
        buffer_text(text, " A moving camera may exceed it in ");
        buffer_count(text, t->bounds_over_budget, "cube");
        buffer_text(text, ", whose bound is higher.");
    }
}

static void write_memory(buffer *out, const verdict *v, buffer *text)
{
    buffer_printf(text, "%s%s, at ", at_least(v->own), AS_BYTES(v->totals.peak_bytes));
    write_position(text, v, verdict_place(v, v->totals.peak_place).position);
    paragraph_take(out, "Peak memory", text);
    buffer_printf(text, "%s%s, for any path within these cubes, with --linger 0", at_least(v->own),
                  AS_BYTES(v->totals.peak_bound_bytes));
    paragraph_take(out, "Upper bound", text);
    if (v->budget != TEXSIM_NO_BUDGET)
        judge_budget(text, v);
    paragraph_take(out, "Budget", text);
}

static void write_comparison(buffer *out, const verdict *v, buffer *text)
{
    buffer_printf(text, "The other scene's peak here is %s%s. This one takes more at ",
                  at_least(v->other), AS_BYTES(v->other->peak_bytes));
    buffer_count(text, v->higher, "place");
    buffer_printf(text, ", less at %s, and the same at %s.", AS_COUNT(v->lower),
                  AS_COUNT(v->totals.place_count - v->higher - v->lower));
    if (v->instances_outside) {
        buffer_text(text, " The other has ");
        buffer_count(text, v->instances_outside, "instance");
        buffer_text(text, " in cubes that were not surveyed, so its own peak may be higher.");
    }
    if (*at_least(v->other)) {
        buffer_text(text, " The other is INCOMPLETE: it has ");
        incomplete_write(text, &v->other->scene->incomplete);
        buffer_text(text, ".");
    }
    paragraph_take(out, "Against", text);
}

static number_text change_of(uint64_t bytes, uint64_t other_bytes)
{
    number_text change;
    (void)snprintf(change.text, sizeof change.text, "%c%.30s", bytes < other_bytes ? '-' : '+',
                   AS_BYTES(MAX(bytes, other_bytes) - MIN(bytes, other_bytes)));
    return change;
}

static void list_assets(buffer *text, const spot *at, bool shows_change)
{
    for (size_t i = 0; i < MIN(at->assets.count, MOST_ASSETS); i++) {
        const asset_row *row = &at->assets.items[i];
        buffer_text(text, i ? ", " : "");
        buffer_escaped(text, row->name);
        if (row->mod) {
            buffer_text(text, " (");
            buffer_escaped(text, row->mod);
            buffer_text(text, ")");
        }
        buffer_printf(text, " %s",
                      shows_change ? change_of(row->bytes, row->other_bytes).text
                                   : AS_BYTES(row->bytes));
    }
    if (at->assets.count > MOST_ASSETS)
        buffer_printf(text, ", and %s more", AS_COUNT(at->assets.count - MOST_ASSETS));
}

/* `third` may be NULL. The caller adds a last cell, of any length. */
static void start_row(buffer *out, const char *label, const char *first, const char *second,
                      const char *third)
{
    paragraph_label(out, label);
    buffer_printf(out, "%-*s %-*s ", CELL_WIDTH, first, CELL_WIDTH, second);
    if (third)
        buffer_printf(out, "%-*s ", CELL_WIDTH, third);
}

static void write_spots(buffer *out, const verdict *v, const spot_list *spots, buffer *text)
{
    if (spots->count == 0)
        return;
    bool shows_change = spots == &v->differences;
    buffer_text(out, "\n");
    start_row(out, shows_change ? "Differences" : "Worst places",
              *at_least(v->own) ? "at least" : "memory", shows_change ? "change" : "bound",
              v->other ? "other" : NULL);
    buffer_text(out, "position\n");
    for (size_t i = 0; i < spots->count; i++) {
        texsim_place p = verdict_place(v, spots->items[i].place);
        char number[32];
        (void)snprintf(number, sizeof number, "  %zu", i + 1);
        start_row(out, number, AS_BYTES(p.bytes),
                  shows_change ? change_of(p.bytes, p.other_bytes).text : AS_BYTES(p.bound_bytes),
                  v->other ? AS_BYTES(p.other_bytes) : NULL);
        write_position(out, v, p.position);
        buffer_text(out, p.bytes > v->budget ? "  OVER\n" : "\n");
        list_assets(text, &spots->items[i], shows_change);
        paragraph_take(out, "", text);
    }
}

static void write_coverage(buffer *text, coverage c)
{
    if (c.assets_met == c.assets)
        return;
    buffer_printf(text, "The places need %s of the scene's ", AS_COUNT(c.assets_met));
    buffer_count(text, c.assets, "asset");
    if (c.mod_assets)
        buffer_printf(text, ", and %s of the %s from mods",
                      c.mod_assets_met ? AS_COUNT(c.mod_assets_met) : "NONE",
                      AS_COUNT(c.mod_assets));
    buffer_text(text, ". No instance uses the rest, or none is in range of a place.");
}

static void write_caveats(buffer *out, const verdict *v, buffer *text)
{
    const survey *s = v->own;
    buffer_text(out, "\n");
    paragraph_write(out, "Notes", MEMORY_COVERS);
    paragraph_write(out, "",
                    "A place's memory is what a camera needs when it starts there. A replay also "
                    "counts textures that are still in memory from earlier places.");
    write_coverage(text, v->covered);
    paragraph_take(out, "", text);
    if (s->needs.fixed_bytes)
        buffer_printf(text, "Every place includes %s that the policy holds for itself.",
                      AS_BYTES(s->needs.fixed_bytes));
    paragraph_take(out, "", text);
    for (size_t i = 0; i < s->scene->note_count; i++) {
        buffer_escaped(text, s->scene->notes[i]);
        paragraph_take(out, "", text);
    }
    for (size_t i = 0; i < s->basis->assumed_count; i++)
        if (verdict_depends_on(&s->basis->assumed[i]))
            buffer_printf(text, "%s%s", text->size ? ", " : "", s->basis->assumed[i].name);
    buffer_text(text, " (--json explains each)");
    paragraph_take(out, "Assumed", text);
}

char *texsim_survey_text(const texsim_survey *result, texsim_error *error)
{
    const verdict *v = verdict_of(result, error);
    if (!v)
        return NULL;
    buffer out = {0}, text = {0};
    write_heading(&out, v);
    write_left_out(&out, v, &text);
    write_memory(&out, v, &text);
    if (v->other)
        write_comparison(&out, v, &text);
    write_spots(&out, v, &v->worst, &text);
    write_spots(&out, v, &v->differences, &text);
    write_caveats(&out, v, &text);
    buffer_free(&text);
    return buffer_take_text(&out, error);
}
