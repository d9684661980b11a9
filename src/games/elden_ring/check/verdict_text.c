/* The verdict for the terminal. */
#include "games/elden_ring/check/verdict.h"

#include "report/paragraph.h"
#include "report/quantity.h"
#include "report/rank.h"

#include <stdlib.h>
#include <string.h>

#define MOST_TEXTURES 5
#define MOST_MODS_AT_PLACE 3
#define FIGURE_COLUMN 40
#define SHAPE_COLUMN 22
#define INDENT "  "

/* In characters, rather than bytes. */
static size_t width_since(const buffer *out, size_t start)
{
    size_t width = 0;
    for (size_t i = start; i < out->size; i++)
        width += (out->data[i] & 0xC0) != 0x80;
    return width;
}

static void pad_to(buffer *out, size_t start, size_t column)
{
    size_t width = width_since(out, start);
    buffer_printf(out, "%*s", width < column ? (int)(column - width) : 1, "");
}

static void write_paragraph(buffer *out, const char *label, const check_verdict *v,
                            void (*write)(buffer *, const check_verdict *))
{
    buffer text = {0};
    write(&text, v);
    paragraph_take(out, label, &text);
    buffer_free(&text);
}

static double size_of_change(const void *spot, size_t layer)
{
    return fabs((double)((const check_spot *)spot)->added[layer]);
}

/* The mods that change most come first. */
static void write_added(buffer *out, const check_verdict *v, const check_spot *spot)
{
    size_t layers = checked_game_mod_count(v->game) + 1, count = 0;
    texsim_error error;
    ranked *order = rank_by(size_of_change, spot, layers, &error);
    out->failed |= !order;
    while (order && count < layers && order[count].score > 0)
        count++;
    for (size_t i = 0; i < MIN(count, MOST_MODS_AT_PLACE); i++) {
        uint32_t layer = (uint32_t)order[i].index;
        buffer_text(out, i ? ", " : "  ");
        buffer_escaped(out, layer ? checked_game_mod_name(v->game, layer) : OTHER_CHANGES);
        buffer_printf(out, " %c%s", spot->added[layer] < 0 ? '-' : '+', AS_BYTES(order[i].score));
    }
    buffer_text(out, count == 0 ? "  nothing" : count > MOST_MODS_AT_PLACE ? ", and others" : "");
    free(order);
}

/* Where the figures start, if this place's name comes before them. */
static size_t column_after(buffer *out, const check_spot *spot)
{
    size_t start = out->size;
    check_write_place(out, spot);
    size_t width = width_since(out, start);
    out->size = start;
    return width + strlen(INDENT " ");
}

static void write_spot(buffer *out, const check_verdict *v, const check_spot *spot, size_t column)
{
    size_t start = out->size;
    buffer_text(out, INDENT);
    check_write_place(out, spot);
    pad_to(out, start, column);
    buffer_printf(out, "%9s", AS_BYTES(spot->bytes));
    if (checked_game_mod_count(v->game) > 0) {
        buffer_printf(out, " %9s", AS_BYTES(spot->vanilla_bytes));
        write_added(out, v, spot);
    }
    buffer_text(out, "\n");
}

static void write_places(buffer *out, const check_verdict *v)
{
    if (v->worst_count == 0)
        return;
    size_t column = v->rise_is_elsewhere ? column_after(out, &v->rise) : 0;
    for (size_t i = 0; i < v->worst_count; i++)
        column = MAX(column, column_after(out, v->worst[i]));
    column = MAX(column, FIGURE_COLUMN);
    buffer_printf(out, "\n%-*s%s\n", (int)column,
                  v->is_at_least ? "Worst places (at least)" : "Worst places",
                  checked_game_mod_count(v->game) ? "With mods   Without  Added by" : "   Memory");
    for (size_t i = 0; i < v->worst_count; i++)
        write_spot(out, v, v->worst[i], column);
    if (v->rise_is_elsewhere) {
        buffer_text(out, "Where the mods add most\n");
        write_spot(out, v, &v->rise, column);
    }
}

static void write_shape(buffer *out, const package_texture *texture)
{
    buffer_printf(out, "%ux%u %s", texture->shape.width, texture->shape.height,
                  texture->shape.format);
}

static void write_textures(buffer *out, const check_verdict *v)
{
    if (v->textures.count > 0)
        buffer_printf(out, "\n%-*s%9s  From\n", FIGURE_COLUMN,
                      "Largest textures at the worst place", "Memory");
    for (size_t i = 0; i < MIN(v->textures.count, MOST_TEXTURES); i++) {
        const costly_texture *row = &v->textures.items[i];
        size_t start = out->size;
        buffer_text(out, INDENT);
        buffer_escaped(out, row->texture->name);
        pad_to(out, start, SHAPE_COLUMN);
        write_shape(out, row->texture);
        pad_to(out, start, FIGURE_COLUMN);
        buffer_printf(out, "%9s  ", AS_BYTES(row->bytes));
        buffer_escaped(out, row->layer ? checked_game_mod_name(v->game, row->layer) : "the game");
        if (row->own) {
            buffer_text(out, " (the game's is ");
            write_shape(out, row->own);
            buffer_text(out, ")");
        }
        buffer_text(out, "\n");
    }
}

/* The first finding of each kind stands for the others, so that the verdict fits a screen. */
static void write_findings(buffer *out, const check_verdict *v, buffer *text)
{
    const finding *all = v->game->findings.items;
    size_t count = v->game->findings.count;
    buffer_text(out, count ? "\n" : "");
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].kind == all[first].kind)
            end++;
        const finding *found = &all[first];
        paragraph_label(out, finding_is_error(found) ? "Error" : "Warning");
        buffer_printf(out, "%s: ", finding_kind_name(found->kind));
        buffer_escaped(out, checked_game_mod_name(v->game, found->file.layer));
        buffer_text(out, "/");
        buffer_escaped(out, found->file.relative);
        if (end - first > 1)
            buffer_printf(out, ", and %s more", AS_COUNT(end - first - 1));
        buffer_text(out, "\n");
        buffer_escaped(text, found->detail);
        paragraph_take(out, "", text);
        buffer_text(text, "Fix: ");
        buffer_escaped(text, found->fix);
        paragraph_take(out, "", text);
    }
}

static void write_notes(buffer *out, const check_verdict *v, buffer *text)
{
    for (size_t i = 0; i < v->game->notes.count; i++) {
        buffer_escaped(text, v->game->notes.items[i]);
        paragraph_take(out, "Note", text);
    }
}

static void write_caveats(buffer *out, const check_verdict *v)
{
    buffer_text(out, "\n");
    write_paragraph(out, "Checked", v, check_write_scope);
    write_paragraph(out, "Covers", v, check_write_covers);
    paragraph_write(out, "Assumed", CHECK_ASSUMED);
    write_paragraph(out, "Next", v, check_write_next_step);
}

char *texsim_check_text(const texsim_check *result, texsim_error *error)
{
    const check_verdict *v = check_verdict_of(result, error);
    if (!v)
        return NULL;
    buffer out = {0}, text = {0};
    write_paragraph(&out, check_outcome_title(v), v, check_write_outcome);
    write_paragraph(&out, "Budget", v, check_write_budget);
    write_paragraph(&out, "Not counted", v, check_write_left_out);
    write_paragraph(&out, "Files", v, check_write_errors);
    write_notes(&out, v, &text);
    write_places(&out, v);
    write_textures(&out, v);
    write_findings(&out, v, &text);
    write_caveats(&out, v);
    buffer_free(&text);
    return buffer_take_text(&out, error);
}
