/* Comparing two saved runs. */
#include "analysis/diff/run.h"
#include "analysis/limit.h"
#include "base/text.h"
#include "report/json_chain.h"
#include "report/quantity.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_ASSETS = 8, NAME_WIDTH = 36, VALUE_WIDTH = 13 };

typedef struct change {
    const char *name;
    double a, b;
} change;

/* The largest changes of one cost, the largest first, and the sum of the rest. */
typedef struct asset_changes {
    change largest[MOST_ASSETS];
    size_t count;
    change others;
    size_t other_count;
} asset_changes;

static double size_of(change c)
{
    return fabs(c.b - c.a);
}

static void rank_change(asset_changes *changes, change c)
{
    if (c.a == c.b)
        return;
    for (size_t i = 0; i < changes->count; i++) {
        if (size_of(c) > size_of(changes->largest[i])) {
            change displaced = changes->largest[i];
            changes->largest[i] = c;
            c = displaced;
        }
    }
    if (changes->count < MOST_ASSETS) {
        changes->largest[changes->count++] = c;
        return;
    }
    changes->others.a += c.a;
    changes->others.b += c.b;
    changes->other_count++;
}

/* An asset that only one run has costs nothing in the other. */
static asset_changes changes_of(const texsim_run *a, const texsim_run *b, asset_cost cost)
{
    asset_changes changes = {0};
    if (!a->has_assets || !b->has_assets)
        return changes;
    for (size_t i = 0; i < b->assets.count; i++) {
        const run_asset *now = &b->assets.items[i];
        uint32_t before = name_map_find(&a->asset_names, now->name);
        rank_change(&changes,
                    (change){now->name,
                             before == TEXSIM_NONE ? 0 : a->assets.items[before].costs[cost],
                             now->costs[cost]});
    }
    for (size_t i = 0; i < a->assets.count; i++) {
        const run_asset *gone = &a->assets.items[i];
        if (name_map_find(&b->asset_names, gone->name) == TEXSIM_NONE)
            rank_change(&changes, (change){gone->name, gone->costs[cost], 0});
    }
    return changes;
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

static void write_name(buffer *out, const char *name)
{
    size_t start = out->size;
    buffer_text(out, "  ");
    buffer_escaped(out, name);
    size_t width = out->size - start;
    buffer_printf(out, "%*s", width < NAME_WIDTH ? (int)(NAME_WIDTH - width) : 0, "");
}

static void write_change(buffer *out, change c, texsim_unit unit)
{
    write_name(out, c.name);
    buffer_printf(out, " %*s %*s", VALUE_WIDTH, quantity_format(c.a, unit).text, VALUE_WIDTH,
                  quantity_format(c.b, unit).text);
    if (size_of(c) > 0) {
        char step[64];
        snprintf(step, sizeof step, "%c%s", c.b > c.a ? '+' : '-',
                 quantity_format(size_of(c), unit).text);
        buffer_printf(out, " %*s", VALUE_WIDTH, step);
        if (c.a > 0)
            buffer_printf(out, "  %c%s %%", step[0],
                          number_format_rounded(100 * size_of(c) / c.a, 1).text);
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
        write_name(out, b->settings.items[i].name);
        buffer_text(out, " ");
        buffer_escaped(out, before);
        buffer_text(out, " -> ");
        buffer_escaped(out, b->settings.items[i].value);
        buffer_text(out, "\n");
    }
}

static void write_assets(buffer *out, const asset_changes *changes, const cost_kind *kind)
{
    if (changes->count > 0)
        buffer_printf(out, "\nAssets that explain the change in %s\n", kind->title);
    for (size_t i = 0; i < changes->count; i++)
        write_change(out, changes->largest[i], kind->unit);
    if (changes->other_count > 0) {
        char name[64];
        snprintf(name, sizeof name, "(%s more)", number_format_count(changes->other_count).text);
        write_change(out, (change){name, changes->others.a, changes->others.b}, kind->unit);
    }
}

char *texsim_diff_text(const texsim_run *a, const texsim_run *b, texsim_error *error)
{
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
        if (!text_starts_with_folded(figure->name, "measured."))
            write_change(&out, change_of_figure(a, figure), figure->unit);
    }
    for (int cost = 0; cost < COST_COUNT; cost++) {
        asset_changes changes = changes_of(a, b, (asset_cost)cost);
        write_assets(&out, &changes, &cost_kinds[cost]);
    }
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

static json_t *assets_json(const asset_changes *changes)
{
    json_t *assets = json_object();
    for (size_t i = 0; i < changes->count; i++)
        assets = json_with(assets, changes->largest[i].name, change_json(changes->largest[i]));
    return assets;
}

char *texsim_diff_json(const texsim_run *a, const texsim_run *b, texsim_error *error)
{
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
    for (int cost = 0; cost < COST_COUNT; cost++) {
        asset_changes changes = changes_of(a, b, (asset_cost)cost);
        assets = json_with(assets, cost_kinds[cost].column, assets_json(&changes));
    }
    return json_take_text(json_pack("{si so so sb so so so}", "format", 1, "a",
                                    json_user_text(a->path), "b", json_user_text(b->path),
                                    "same_records", strcmp(a->digest, b->digest) == 0, "settings",
                                    settings, "figures", figures, "assets", assets),
                          error);
}
