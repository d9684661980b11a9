/* The built-in charts, then one for each family of the policy's own columns. */
#include "report/writers.h"

#include "base/text.h"
#include "engine/capacity.h"
#include "report/game_report.h"
#include "report/quantity.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void add_line(panel *p, const char *label, size_t series_index, rgba colour)
{
    assert(p->line_count < MAX_PANEL_LINES);
    panel_line *line = &p->lines[p->line_count++];
    *line = (panel_line){.series = series_index, .colour = colour};
    (void)snprintf(line->label, sizeof line->label, "%s", label);
}

static void add_limit(panel *p, const char *label, double value, rgba colour)
{
    if (isfinite(value))
        p->limits[p->limit_count++] = (panel_limit){label, value, colour};
}

static extent range_of_lines(const timeline *t, const panel *p)
{
    extent range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < p->line_count; i++) {
        if (p->lines[i].is_context)
            continue;
        extent line = timeline_range(t, p->lines[i].series);
        range = (extent){fmin(range.low, line.low), fmax(range.high, line.high)};
    }
    return range;
}

static void add_panel(panel_list *panels, const timeline *t, panel p)
{
    extent data = range_of_lines(t, &p);
    p.range = (extent){fmin(data.low, 0), fmax(data.high, 0)};
    for (size_t i = 0; i < p.line_count; i++) {
        double high = timeline_range(t, p.lines[i].series).high;
        if (high <= LIMIT_REACH * data.high)
            p.range.high = fmax(p.range.high, high);
    }
    for (size_t i = 0; i < p.limit_count; i++)
        if (p.limits[i].value <= LIMIT_REACH * data.high)
            p.range.high = fmax(p.range.high, p.limits[i].value);
    if (panels->count < MAX_PANELS)
        panels->items[panels->count++] = p;
}

static void add_unless_flat(panel_list *panels, const timeline *t, panel p)
{
    extent range = range_of_lines(t, &p);
    if (range.low < range.high)
        add_panel(panels, t, p);
}

static void add_sharpness(panel_list *panels, const timeline *t)
{
    panel withheld = {.title = "Mips short of the screen", .unit = TEXSIM_UNIT_RATIO};
    withheld.help = "Detail that the screen could show but streaming did not provide. One mip is "
                    "half the texels along each side.";
    add_line(&withheld, "withheld by streaming", SERIES_MIPS_SHORT, COLOUR_VERMILION);
    add_panel(panels, t, withheld);

    panel magnified = {.title = "Mips magnified", .unit = TEXSIM_UNIT_RATIO};
    magnified.help = "The same, plus the detail that the largest mips do not have either.";
    add_line(&magnified, "from any cause", SERIES_MIPS_MAGNIFIED, COLOUR_GREY);
    add_panel(panels, t, magnified);

    panel switches = {.title = "Visible switches", .unit = TEXSIM_UNIT_COUNT};
    switches.help = "Jumps in sharpness of half a mip or more.";
    add_line(&switches, "in the last second", SERIES_VISIBLE_SWITCHES, COLOUR_ORANGE);
    add_unless_flat(panels, t, switches);
}

static void add_costs(panel_list *panels, const results *r)
{
    capacity limits = capacity_of(r->summary, r->scene);
    panel memory = {.title = "Memory", .unit = TEXSIM_UNIT_BYTES};
    if (texsim_incomplete_lowers_memory(&r->summary->incomplete))
        (void)snprintf(memory.title, sizeof memory.title, "Memory, at least");
    memory.help = "Wanted is what the rule asks for. Resident is what is in memory.";
    char all_full[sizeof memory.lines[0].label];
    (void)snprintf(all_full, sizeof all_full, "if all %s", game_words_of(r->summary).full);
    add_line(&memory, all_full, SERIES_TOTAL_BYTES, COLOUR_GREY);
    memory.lines[0].is_context = true;
    add_line(&memory, "wanted", SERIES_WANTED_BYTES, COLOUR_ORANGE);
    add_line(&memory, "resident", SERIES_RESIDENT_BYTES, COLOUR_BLUE);
    add_limit(&memory, "budget", limits.budget_bytes, COLOUR_VERMILION);
    add_panel(panels, r->timeline, memory);

    panel rates = {.unit = TEXSIM_UNIT_BYTES_PER_SECOND};
    (void)snprintf(rates.title, sizeof rates.title, "Bandwidth, over %s",
                   AS_SECONDS(r->summary->options.window));
    add_line(&rates, "decode", SERIES_DECODE_RATE, COLOUR_ORANGE);
    add_line(&rates, "read", SERIES_READ_RATE, COLOUR_BLUE);
    add_limit(&rates, "decode limit", limits.decode_bytes_per_second, COLOUR_ORANGE);
    add_limit(&rates, "read limit", limits.read_bytes_per_second, COLOUR_BLUE);
    add_panel(panels, r->timeline, rates);
}

static void add_counts(panel_list *panels, const results *r)
{
    const timeline *t = r->timeline;
    game_words words = game_words_of(r->summary);
    panel drawn = {.help = words.meaning, .unit = TEXSIM_UNIT_COUNT};
    (void)snprintf(drawn.title, sizeof drawn.title, "Drawn %ss", words.instance);
    add_line(&drawn, words.low, SERIES_DRAWN_LOW, COLOUR_GREY);
    add_line(&drawn, words.full, SERIES_DRAWN_FULL, COLOUR_BLUE);
    add_unless_flat(panels, t, drawn);

    panel late = {.unit = TEXSIM_UNIT_COUNT};
    (void)snprintf(late.title, sizeof late.title, "Late %ss", words.instance);
    late.help = "One that is waiting wants a sharper form than it has. One that is missing has no "
                "texture at all.";
    add_line(&late, "missing", SERIES_MISSING, COLOUR_VERMILION);
    add_line(&late, "waiting", SERIES_WAITING, COLOUR_ORANGE);
    add_unless_flat(panels, t, late);

    panel queue = {.title = "Loads", .unit = TEXSIM_UNIT_COUNT};
    queue.help = "Forms that are needed and not in memory: kept out, or on their way.";
    add_line(&queue, "refused by the budget", SERIES_REFUSED_FORMS, COLOUR_VERMILION);
    add_line(&queue, "pending", SERIES_PENDING_LOADS, COLOUR_BLUE);
    add_unless_flat(panels, t, queue);

    panel factors = {.title = "Threshold factors", .unit = TEXSIM_UNIT_RATIO};
    factors.help = "They multiply the distances at which an instance switches. Memory pressure "
                   "lowers both. kB is 0 in a map load, and then ramps up.";
    add_line(&factors, "kA, to turn low", SERIES_KA, COLOUR_ORANGE);
    add_line(&factors, "kB, to turn full", SERIES_KB, COLOUR_BLUE);
    if (!r->thresholds->ignores_fov)
        add_unless_flat(panels, t, factors);
}

/* The length of "stale_tiles" in "stale_tiles_3". */
static size_t family_length(const char *column)
{
    size_t length = strlen(column);
    while (length && strchr("0123456789_.", column[length - 1]))
        length--;
    return length;
}

static bool same_family(const char *a, const char *b)
{
    return family_length(a) == family_length(b) && strncmp(a, b, family_length(a)) == 0;
}

static bool is_whole(const timeline *t, size_t series_index)
{
    for (size_t i = 0; i < t->moments.count; i++) {
        double value = timeline_extent(t, i, series_index).high;
        if (value > floor(value))
            return false;
    }
    return true;
}

static void use_own_words(panel *p, const game_chart *charts, const char *column)
{
    for (const game_chart *own = charts; own && own->column; own++) {
        if (strcmp(own->column, column) != 0)
            continue;
        (void)snprintf(p->title, sizeof p->title, "%s", own->title);
        (void)snprintf(p->lines[0].label, sizeof p->lines[0].label, "%s", own->label);
        p->help = own->help;
        p->none_at = own->none_at;
    }
}

static void add_policy_columns(panel_list *panels, const timeline *t, const game_chart *charts)
{
    for (size_t i = 0; i < t->column_count;) {
        const char *first = t->columns[i];
        size_t length = family_length(first);
        panel p = {.unit = is_whole(t, SERIES_POLICY + i) ? TEXSIM_UNIT_COUNT : TEXSIM_UNIT_RATIO};
        (void)snprintf(p.title, sizeof p.title, "%.*s", (int)length, first);
        if (text_ends_with_folded(p.title, "bytes"))
            p.unit = TEXSIM_UNIT_BYTES;
        do {
            const char *number = t->columns[i] + length + strspn(t->columns[i] + length, "_.");
            add_line(&p, number, SERIES_POLICY + i, palette_series(p.line_count));
        } while (++i < t->column_count && p.line_count < MAX_PANEL_LINES &&
                 same_family(first, t->columns[i]));
        use_own_words(&p, charts, first);
        add_panel(panels, t, p);
    }
}

void panels_choose(const results *r, panel_list *panels)
{
    panels->count = 0;
    if (!r->summary->sharpness_unmeasured)
        add_sharpness(panels, r->timeline);
    add_costs(panels, r);
    add_counts(panels, r);
    add_policy_columns(panels, r->timeline, game_report_of(r->summary)->charts);
}
