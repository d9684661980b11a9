/* A summary for the terminal. */
#include "texsim/report.h"

#include "base/array.h"
#include "base/bytes.h"
#include "engine/capacity.h"
#include "report/caveats.h"
#include "report/game_report.h"
#include "report/paragraph.h"
#include "report/quantity.h"
#include "report/rank.h"
#include "report/summary_json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MEMORY_CELL_WIDTH 14
#define AT_LEAST_CELL_WIDTH 18
#define RATE_CELL_WIDTH 13
#define MOST_SETTLES 4
#define MOST_DRAW_ROWS 3
#define AT_LEAST "at least "

#define AS_TIME(value) AS_DECIMAL(value, 2)

static void cell(buffer *out, int width, const char *prefix, const char *text)
{
    buffer_printf(out, "%s%-*s ", prefix, width - (int)strlen(prefix), text);
}

/* The caller adds a last heading, of any length. */
static void heading_row(buffer *out, int width, const char *const *headings, size_t count)
{
    paragraph_label(out, "");
    for (size_t i = 0; i < count; i++)
        cell(out, width, "", headings[i]);
}

static void write_heading(buffer *out, const texsim_summary *s, const texsim_scene *scene)
{
    buffer_escaped(out, s->game);
    buffer_printf(out, ": %s asset%s, %s instance%s; ", AS_COUNT(s->asset_count),
                  plural(s->asset_count), AS_COUNT(scene->instance_count),
                  plural(scene->instance_count));
    buffer_printf(out, "%s frame%s from %s s to %s s; %s switch%s\n\n", AS_COUNT(s->frames),
                  plural(s->frames), AS_TIME(s->start_time), AS_TIME(s->end_time),
                  AS_COUNT(s->switches), s->switches == 1 ? "" : "es");
}

static void write_left_out(buffer *out, const texsim_summary *s, buffer *text)
{
    caveat_left_out(text, &s->incomplete);
    if (!text->size)
        return;
    paragraph_take(out, texsim_incomplete_lowers_memory(&s->incomplete) ? "INCOMPLETE" : "Left out",
                   text);
    buffer_text(out, "\n");
}

static void write_mips(buffer *text, texsim_mips mips, const char *meaning)
{
    buffer_printf(text, "%s on average (95%% %s, worst %s): %s", AS_NUMBER(mips.mean),
                  AS_NUMBER(mips.p95), AS_NUMBER(mips.max), meaning);
}

static double visible_switches_of_row(const void *context, size_t index)
{
    const texsim_summary *s = context;
    return (double)s->draw_params[index].visible_switches;
}

static void write_worst_rows(buffer *out, const texsim_summary *s, const texsim_scene *scene,
                             buffer *text)
{
    texsim_error ignored;
    ranked *order = rank_by(visible_switches_of_row, s, scene->draw_param_count, &ignored);
    out->failed |= !order;
    size_t count = order ? MIN(scene->draw_param_count, MOST_DRAW_ROWS) : 0;
    for (size_t i = 0; i < count && order[i].score > 0; i++) {
        uint32_t index = (uint32_t)order[i].index;
        const texsim_draw_param *row = &scene->draw_params[index];
        uint64_t instances = s->draw_params[index].instances;
        double border = game_invisible_border(s, scene, index);
        buffer_printf(text, "row %lld: %s visible on %s instance%s; its border is %s m",
                      (long long)row->id, AS_NUMBER(order[i].score), AS_COUNT(instances),
                      plural(instances), AS_NUMBER(row->border));
        if (border > row->border)
            buffer_printf(text, ", and needs to be %s m", AS_NUMBER(border));
        else
            buffer_text(text,
                        ", which is enough: they come from late loads, cuts, the ramp or pressure");
        paragraph_take(out, i ? "" : "Worst rows", text);
    }
    free(order);
}

static void write_sharpness(buffer *out, const texsim_summary *s, const texsim_scene *scene,
                            buffer *text)
{
    if (!s->sharpness_unmeasured) {
        write_mips(text, s->mips_short, "detail that streaming kept from the screen");
        paragraph_take(out, "Mips short", text);
        write_mips(text, s->mips_magnified,
                   "the same, plus detail that the full textures also lack");
        paragraph_take(out, "Magnified", text);
        buffer_printf(
            text, "%s switch%s: times that an instance's sharpness jumped by half a mip or more",
            AS_COUNT(s->visible_switches), s->visible_switches == 1 ? "" : "es");
        paragraph_take(out, "Visible", text);
        if (game_uses_borders(s))
            write_worst_rows(out, s, scene, text);
        buffer_text(text, "One mip is half the texels along each side. ");
    }
    caveat_sharpness(text, s);
    paragraph_take(out, s->sharpness_unmeasured ? "Picture" : "", text);
    buffer_text(out, "\n");
}

static void write_budget_verdict(buffer *out, const texsim_summary *s, bool is_incomplete)
{
    if (s->peak_over_budget_bytes)
        buffer_printf(out, ", EXCEEDED by %s%s", is_incomplete ? AT_LEAST : "",
                      AS_BYTES(s->peak_over_budget_bytes));
    else if (!is_incomplete && budget_doubt(s))
        buffer_printf(out, ", CANNOT TELL: %s", budget_doubt(s));
    else if (s->refusals)
        buffer_printf(out,
                      is_incomplete ? ", too small: it refused %s load%s"
                                    : ", met by refusing %s load%s",
                      AS_COUNT(s->refusals), plural(s->refusals));
    else if (is_incomplete)
        buffer_text(out, ", CANNOT TELL");
    else
        buffer_text(out, s->ka_below_1_seconds > 0 ? ", met under pressure" : ", met");
}

static void write_memory(buffer *out, const texsim_summary *s, capacity limits, buffer *text)
{
    static const char *const headings[] = {"if all full", "wanted", "resident"};
    const uint64_t peaks[] = {s->peak_in_use_bytes, s->peak_wanted_bytes, s->peak_resident_bytes};
    bool is_incomplete = texsim_incomplete_lowers_memory(&s->incomplete);
    int width = is_incomplete ? AT_LEAST_CELL_WIDTH : MEMORY_CELL_WIDTH;
    heading_row(out, width, headings, COUNT_OF(headings));
    buffer_text(out, "budget\n");
    paragraph_label(out, "Peak memory");
    for (size_t i = 0; i < COUNT_OF(peaks); i++)
        cell(out, width, is_incomplete ? AT_LEAST : "", AS_BYTES(peaks[i]));
    buffer_text(out, AS_BYTES(limits.budget_bytes));
    if (!isnan(limits.budget_bytes))
        write_budget_verdict(out, s, is_incomplete);
    buffer_text(out, "\n");
    caveat_lingering(text, s);
    paragraph_take(out, "", text);
    caveat_coverage(text, s);
    paragraph_take(out, "Coverage", text);
    buffer_text(out, "\n");
}

/* Reading, or decoding. */
typedef struct traffic {
    uint64_t initial_bytes, later_bytes;
    double peak, peak_asked, top_speed; /* bytes per second */
} traffic;

static void write_traffic(buffer *out, const char *name, traffic t)
{
    const uint64_t bytes[] = {t.initial_bytes, t.later_bytes, t.initial_bytes + t.later_bytes};
    paragraph_label(out, name);
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        cell(out, RATE_CELL_WIDTH, "", AS_BYTES(bytes[i]));
    cell(out, RATE_CELL_WIDTH, "", AS_RATE(t.peak));
    cell(out, RATE_CELL_WIDTH, "", AS_RATE(t.peak_asked));
    buffer_printf(out, "%s\n", isnan(t.top_speed) ? "-" : AS_RATE(t.top_speed));
}

static void write_bandwidth(buffer *out, const texsim_summary *s, capacity limits, buffer *text)
{
    static const char *const headings[] = {"initial load", "after it", "in all", "peak",
                                           "peak asked"};
    bool live = s->options.clock == TEXSIM_CLOCK_LIVE;
    heading_row(out, RATE_CELL_WIDTH, headings, COUNT_OF(headings));
    buffer_text(out, "device (");
    buffer_escaped(out, live ? "this machine" : s->options.device.name);
    buffer_text(out, ")\n");
    write_traffic(out, "Read",
                  (traffic){s->initial_load.read_bytes, s->read_bytes,
                            s->peak_read_bytes_per_second, s->peak_asked_read_bytes_per_second,
                            limits.read_bytes_per_second});
    write_traffic(out, "Decode",
                  (traffic){s->initial_load.decoded_bytes, s->decoded_bytes,
                            s->peak_decode_bytes_per_second, s->peak_asked_decode_bytes_per_second,
                            limits.decode_bytes_per_second});
    caveat_burst(text, s);
    paragraph_take(out, "Largest burst", text);
    buffer_text(out, "\n");
}

static void write_loads(buffer *out, const texsim_summary *s, buffer *text)
{
    paragraph_label(out, "Loads");
    buffer_printf(out, "%s (reloads %s), cancelled %s, evictions %s\n", AS_COUNT(s->loads),
                  AS_COUNT(s->reloads), AS_COUNT(s->cancelled_loads), AS_COUNT(s->evictions));
    if (!isnan(s->load_latency.max))
        buffer_printf(text, "median %s, 95%% %s, 99%% %s, longest %s",
                      AS_SECONDS(s->load_latency.p50), AS_SECONDS(s->load_latency.p95),
                      AS_SECONDS(s->load_latency.p99), AS_SECONDS(s->load_latency.max));
    paragraph_take(out, "Latency", text);
    caveat_device(text, s);
    paragraph_take(out, "", text);
}

static void write_blur(buffer *out, const texsim_summary *s, const texsim_scene *scene,
                       buffer *text)
{
    if (!scene->instance_count)
        return;
    paragraph_label(out, "Blur");
    buffer_printf(out, "%s instance-seconds waiting for a sharper form, %s with no texture\n",
                  AS_NUMBER(s->blurry_instance_seconds), AS_NUMBER(s->missing_instance_seconds));
    caveat_pressure(text, s);
    paragraph_take(out, "", text);
    if (s->worst_pop_in.instance == TEXSIM_NONE)
        return;
    paragraph_label(out, "Worst pop-in");
    buffer_printf(out, "%s from %s s, on ", AS_SECONDS(s->worst_pop_in.seconds),
                  AS_TIME(s->worst_pop_in.time));
    buffer_escaped(out, scene->instances[s->worst_pop_in.instance].name);
    buffer_text(out, "\n");
}

static void list_settles(buffer *text, const texsim_summary *s)
{
    for (size_t i = 0; i < s->settle_count; i++) {
        const texsim_settle *settle = &s->settles[i];
        buffer_printf(text, "%s%s after the %s", i ? "; " : "",
                      isnan(settle->seconds) ? "unfinished" : AS_SECONDS(settle->seconds),
                      settle->after);
        if (strcmp(settle->after, "start") != 0)
            buffer_printf(text, " at %s s", AS_TIME(settle->time));
    }
}

static void count_settles(buffer *text, const texsim_summary *s)
{
    size_t unfinished = 0;
    for (size_t i = 0; i < s->settle_count; i++)
        unfinished += isnan(s->settles[i].seconds) ? 1 : 0;
    buffer_printf(text, "longest %s, over %s starts, loads and cuts; %s unfinished",
                  AS_SECONDS(s->longest_settle_seconds), AS_COUNT(s->settle_count),
                  AS_COUNT(unfinished));
}

static void write_settling(buffer *out, const texsim_summary *s, const texsim_scene *scene,
                           buffer *text)
{
    if (!s->settle_count)
        return;
    if (s->settle_count <= MOST_SETTLES)
        list_settles(text, s);
    else
        count_settles(text, s);
    paragraph_take(out, "Settling", text);
    caveat_settles(text, s, scene);
    paragraph_take(out, "", text);
}

/* The length of "tiles_written" in "tiles_written.3"; all of a name that is not an array's. */
static size_t stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    bool indexed = dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")];
    return indexed ? (size_t)(dot - name) : strlen(name);
}

static void write_policy_figures(buffer *out, const texsim_summary *s, buffer *text)
{
    const char *heading = "Policy";
    for (size_t i = s->first_policy_figure; i < s->figure_count; heading = "") {
        const char *name = s->figures[i].name;
        size_t stem = stem_length(name);
        buffer_append(text, name, stem);
        buffer_text(text, ":");
        const char *separator = " ";
        do {
            buffer_printf(text, "%s%s", separator,
                          quantity_format(s->figures[i].value, s->figures[i].unit).text);
            separator = " | ";
        } while (++i < s->figure_count && name[stem] &&
                 strncmp(name, s->figures[i].name, stem + 1) == 0);
        paragraph_take(out, heading, text);
    }
}

static void write_measured(buffer *out, const texsim_summary *s, buffer *text)
{
    const texsim_measured *m = &s->measured;
    const texsim_figure *rate = texsim_summary_find(s, "measured.decode_bytes_per_second");
    if (m->decoded_bytes) {
        buffer_printf(text, "%s file%s, %s decoded at %s on %u thread%s", AS_COUNT(m->files),
                      plural(m->files), AS_BYTES(m->decoded_bytes),
                      AS_RATE(rate ? rate->value : NAN), m->threads, plural(m->threads));
    } else {
        buffer_text(text, "none");
    }
    if (m->failed_files)
        buffer_printf(text, "; FAILED files: %s", AS_COUNT(m->failed_files));
    if (m->wrong_size_forms)
        buffer_printf(text, "; forms whose size in the scene is WRONG: %s",
                      AS_COUNT(m->wrong_size_forms));
    if (s->options.clock == TEXSIM_CLOCK_LIVE)
        buffer_printf(text, "; late frames: %s", AS_COUNT(m->late_frames));
    paragraph_take(out, "Real decodes", text);
}

static void write_notes(buffer *out, const texsim_summary *s, buffer *text)
{
    buffer_text(out, "\n");
    paragraph_write(out, "Notes", MEMORY_COVERS);
    for (size_t i = 0; i < s->note_count; i++) {
        buffer_escaped(text, s->notes[i]);
        paragraph_take(out, "", text);
    }
    if (!s->assumed_count)
        return;
    for (size_t i = 0; i < s->assumed_count; i++) {
        buffer_text(text, i ? ", " : "");
        buffer_escaped(text, s->assumed[i].name);
    }
    buffer_text(text, " (--json explains each)");
    paragraph_take(out, "Assumed", text);
}

char *texsim_summary_text(const texsim_summary *summary, const texsim_scene *scene,
                          texsim_error *error)
{
    if (!summary_check_given(summary, scene, error))
        return NULL;
    buffer out = {0}, text = {0};
    capacity limits = capacity_of(summary, scene);
    write_heading(&out, summary, scene);
    write_left_out(&out, summary, &text);
    write_sharpness(&out, summary, scene, &text);
    write_memory(&out, summary, limits, &text);
    write_bandwidth(&out, summary, limits, &text);
    write_loads(&out, summary, &text);
    write_blur(&out, summary, scene, &text);
    write_settling(&out, summary, scene, &text);
    write_policy_figures(&out, summary, &text);
    write_measured(&out, summary, &text);
    write_notes(&out, summary, &text);
    buffer_free(&text);
    return buffer_take_text(&out, error);
}
