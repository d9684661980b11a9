/* Comparing two saved runs. */
#include "base/error.h"
#include "base/sort.h"
#include "commands/diff/run.h"
#include "io/json.h"
#include "report/columns.h"
#include "report/figures.h"
#include "report/quantity.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ASSETS = 8, NAME_WIDTH = 36, VALUE_WIDTH = 13 };
#define LEAST_PERCENT 0.01

typedef struct change {
    const char *name;
    double a, b;
} change;

/* Starts zeroed; the owner frees `items`. */
typedef ARRAY(change) change_list;

static double size_of(change c)
{
    return fabs(c.b - c.a);
}

static int largest_first(const void *left, const void *right)
{
    const change *a = left, *b = right;
    return size_of(*a) != size_of(*b) ? ORDER(size_of(*b), size_of(*a)) : strcmp(a->name, b->name);
}

/* An asset that a run lacks costs it nothing. */
static double cost_in(const texsim_run *run, const char *asset, asset_cost cost)
{
    uint32_t index = name_map_find(&run->asset_names, asset);
    return index == TEXSIM_NONE ? 0 : run->assets.items[index].costs[cost];
}

static bool find_changes(const texsim_run *a, const texsim_run *b, asset_cost cost,
                         change_list *changes, texsim_error *error)
{
    changes->count = 0;
    if (!a->has_assets || !b->has_assets)
        return true;
    for (size_t i = 0; i < b->assets.count + a->assets.count; i++) {
        bool is_of_b = i < b->assets.count;
        const char *name =
            (is_of_b ? b->assets.items[i] : a->assets.items[i - b->assets.count]).name;
        change c = {name, cost_in(a, name, cost), cost_in(b, name, cost)};
        bool is_new = is_of_b || name_map_find(&b->asset_names, name) == TEXSIM_NONE;
        if (is_new && c.a != c.b && !ARRAY_PUSH(changes, c, error))
            return false;
    }
    array_sort(changes->items, changes->count, sizeof(change), largest_first);
    return true;
}

static change change_of_figure(const texsim_run *a, const texsim_figure *now)
{
    const texsim_figure *before = figures_find(texsim_run_figures(a), now->name);
    return (change){now->name, before ? before->value : NAN, now->value};
}

/* A's value of B's setting; NULL if it is the same, or one that A's game or device lacks. */
static const char *earlier_setting(const texsim_run *a, const run_setting *setting)
{
    for (size_t i = 0; i < a->settings.count; i++)
        if (strcmp(a->settings.items[i].name, setting->name) == 0)
            return strcmp(a->settings.items[i].value, setting->value) ? a->settings.items[i].value
                                                                      : NULL;
    return NULL;
}

static void write_change(buffer *out, change c, texsim_unit unit)
{
    row_begin(out, c.name, NAME_WIDTH);
    buffer_printf(out, " %*s %*s", VALUE_WIDTH, quantity_format(c.a, unit).text, VALUE_WIDTH,
                  quantity_format(c.b, unit).text);
    if (size_of(c) > 0) {
        char step[64];
        snprintf(step, sizeof step, "%c%s", c.b > c.a ? '+' : '-',
                 quantity_format(size_of(c), unit).text);
        buffer_printf(out, " %*s", VALUE_WIDTH, step);
        double percent = 100 * size_of(c) / c.a;
        if (c.a > 0 && percent >= LEAST_PERCENT)
            buffer_printf(out, "  %c%s %%", step[0], AS_NUMBER(percent));
    }
    buffer_text(out, "\n");
}

static void write_settings(buffer *out, const texsim_run *a, const texsim_run *b)
{
    const char *heading = "\nSettings that differ\n";
    for (size_t i = 0; i < b->settings.count; i++) {
        const char *before = earlier_setting(a, &b->settings.items[i]);
        if (!before)
            continue;
        buffer_text(out, heading);
        heading = "";
        row_begin(out, b->settings.items[i].name, NAME_WIDTH);
        buffer_text(out, " ");
        buffer_escaped(out, before);
        buffer_text(out, " -> ");
        buffer_escaped(out, b->settings.items[i].value);
        buffer_text(out, "\n");
    }
}

static void write_assets(buffer *out, const change_list *changes, const cost_kind *kind)
{
    if (changes->count > 0)
        buffer_printf(out, "\nAssets that explain the change in %s\n", kind->title);
    char name[64];
    change rest = {.name = name};
    for (size_t i = 0; i < changes->count; i++) {
        if (i < MOST_ASSETS) {
            write_change(out, changes->items[i], kind->unit);
        } else {
            rest.a += changes->items[i].a;
            rest.b += changes->items[i].b;
        }
    }
    if (changes->count > MOST_ASSETS) {
        snprintf(name, sizeof name, "(%s more)", AS_COUNT(changes->count - MOST_ASSETS));
        write_change(out, rest, kind->unit);
    }
}

static bool check_runs(const texsim_run *a, const texsim_run *b, texsim_error *error)
{
    return (a && b) || FAIL(error, TEXSIM_ERROR_USAGE, "a comparison needs two runs");
}

char *texsim_diff_text(const texsim_run *a, const texsim_run *b, texsim_error *error)
{
    if (!check_runs(a, b, error))
        return NULL;
    buffer out = {0};
    buffer_text(&out, "A: ");
    buffer_escaped(&out, a->path);
    buffer_text(&out, "\nB: ");
    buffer_escaped(&out, b->path);
    buffer_text(&out,
                strcmp(a->digest, b->digest) ? "\n" : "\nThe two runs have the same records.\n");
    write_settings(&out, a, b);

    buffer_printf(&out, "\n%-*s %*s %*s %*s\n", NAME_WIDTH, "Figures", VALUE_WIDTH, "A",
                  VALUE_WIDTH, "B", VALUE_WIDTH, "change");
    for (size_t i = 0; i < b->figures.count; i++) {
        const texsim_figure *figure = &b->figures.items[i];
        if (!figure_is_measured(figure))
            write_change(&out, change_of_figure(a, figure), figure->unit);
    }
    change_list changes = {0};
    for (asset_cost cost = 0; cost < COST_COUNT; cost++) {
        out.failed |= !find_changes(a, b, cost, &changes, error);
        write_assets(&out, &changes, &cost_kinds[cost]);
    }
    free(changes.items);
    if (!a->has_assets || !b->has_assets)
        buffer_text(&out,
                    "\nTo see the assets behind a change, compare two folders of replay --out.\n");
    return buffer_take_text(&out, error);
}

static json_t *change_json(change c)
{
    return json_pack("{so so so}", "a", json_quantity(c.a), "b", json_quantity(c.b), "change",
                     json_quantity(c.b - c.a));
}

static json_t *assets_json(const texsim_run *a, const texsim_run *b, asset_cost cost,
                           texsim_error *error)
{
    change_list changes = {0};
    json_t *assets = find_changes(a, b, cost, &changes, error) ? json_array() : NULL;
    for (size_t i = 0; i < changes.count; i++)
        assets = json_appended(assets, json_with(change_json(changes.items[i]), "asset",
                                                 json_user_text(changes.items[i].name)));
    free(changes.items);
    return assets;
}

char *texsim_diff_json(const texsim_run *a, const texsim_run *b, texsim_error *error)
{
    if (!check_runs(a, b, error))
        return NULL;
    json_t *settings = json_object();
    for (size_t i = 0; i < b->settings.count; i++) {
        const run_setting *setting = &b->settings.items[i];
        const char *before = earlier_setting(a, setting);
        if (before)
            settings = json_with(settings, setting->name,
                                 json_pack("{ss ss}", "a", before, "b", setting->value));
    }
    json_t *figures = json_object();
    for (size_t i = 0; i < b->figures.count; i++)
        figures = json_with(figures, b->figures.items[i].name,
                            change_json(change_of_figure(a, &b->figures.items[i])));
    json_t *assets = json_object();
    for (asset_cost cost = 0; cost < COST_COUNT; cost++)
        assets = json_with(assets, cost_kinds[cost].column, assets_json(a, b, cost, error));
    return json_take_text(json_pack("{si so so sb so so so}", "format", 1, "a",
                                    json_user_text(a->path), "b", json_user_text(b->path),
                                    "same_records", strcmp(a->digest, b->digest) == 0, "settings",
                                    settings, "figures", figures, "assets", assets),
                          error);
}
