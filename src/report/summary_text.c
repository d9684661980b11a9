/* A summary for the terminal. */
#include "texsim/report.h"

#include "base/bytes.h"
#include "engine/capacity.h"
#include "report/quantity.h"
#include "report/summary_json.h"

#include <math.h>
#include <string.h>

#define LINE_WIDTH 100
#define LABEL_WIDTH 14
#define CELL_WIDTH 14
#define MOST_SETTLES 4

#define AS_TIME(value) AS_DECIMAL(value, 2)

static void label(buffer *out, const char *name)
{
    buffer_printf(out, "%-*s", LABEL_WIDTH, name);
}

/* The caller adds a last cell, of any length. */
static void row(buffer *out, const char *name, const char *a, const char *b, const char *c)
{
    label(out, name);
    buffer_printf(out, "%-*s %-*s %-*s ", CELL_WIDTH, a, CELL_WIDTH, b, CELL_WIDTH, c);
}

/* Appends the words of `text`, starting a line under the labels wherever one would not fit. */
static void paragraph(buffer *out, const char *name, const char *text)
{
    size_t column = LABEL_WIDTH;
    label(out, name);
    while (*text) {
        size_t length = strcspn(text, " ");
        if (column > LABEL_WIDTH && column + 1 + length > LINE_WIDTH) {
            buffer_text(out, "\n");
            label(out, "");
            column = LABEL_WIDTH;
        } else if (column > LABEL_WIDTH) {
            buffer_text(out, " ");
            column++;
        }
        buffer_append(out, text, length);
        column += length;
        text += length + strspn(text + length, " ");
    }
    buffer_text(out, "\n");
}

/* As a paragraph, and empties `text` for the next. */
static void take_paragraph(buffer *out, const char *name, buffer *text)
{
    buffer_u8(text, '\0');
    if (text->failed)
        out->failed = true;
    else
        paragraph(out, name, (const char *)text->data);
    text->size = 0;
}

static void write_heading(buffer *out, const texsim_summary *s, const texsim_scene *scene)
{
    buffer_escaped(out, s->game);
    buffer_printf(out, ": %s asset%s, %s instance%s; ", AS_COUNT(scene->asset_count),
                  plural(scene->asset_count), AS_COUNT(scene->instance_count),
                  plural(scene->instance_count));
    buffer_printf(out, "%s frame%s from %s s to %s s; %s switch%s\n\n", AS_COUNT(s->frames),
                  plural(s->frames), AS_TIME(s->start_time), AS_TIME(s->end_time),
                  AS_COUNT(s->switches), s->switches == 1 ? "" : "es");
}

static void write_memory(buffer *out, const texsim_summary *s, capacity limits)
{
    row(out, "", "total", "wanted", "resident");
    buffer_text(out, "budget\n");
    row(out, "Peak memory", AS_BYTES(s->peak_in_use_bytes), AS_BYTES(s->peak_wanted_bytes),
        AS_BYTES(s->peak_resident_bytes));
    buffer_text(out, AS_BYTES(limits.budget_bytes));
    if (s->peak_over_budget_bytes)
        buffer_printf(out, ", EXCEEDED by %s", AS_BYTES(s->peak_over_budget_bytes));
    else if (s->refusals)
        buffer_printf(out, ", met by %s refusal%s", AS_COUNT(s->refusals), plural(s->refusals));
    else if (!isnan(limits.budget_bytes))
        buffer_text(out, ", met");
    buffer_text(out, "\n\n");
}

static void write_top_speed(buffer *out, double rate)
{
    buffer_printf(out, "%s\n", isnan(rate) ? "-" : AS_RATE(rate));
}

static void write_bandwidth(buffer *out, const texsim_summary *s, capacity limits)
{
    bool live = s->options.clock == TEXSIM_CLOCK_LIVE;
    row(out, "", "in all", "peak", "peak asked");
    buffer_text(out, "device (");
    buffer_escaped(out, live ? "this machine" : s->options.device.name);
    buffer_text(out, ")\n");
    row(out, "Read", AS_BYTES(s->read_bytes), AS_RATE(s->peak_read_bytes_per_second),
        AS_RATE(s->peak_asked_read_bytes_per_second));
    write_top_speed(out, limits.read_bytes_per_second);
    row(out, "Decode", AS_BYTES(s->decoded_bytes), AS_RATE(s->peak_decode_bytes_per_second),
        AS_RATE(s->peak_asked_decode_bytes_per_second));
    write_top_speed(out, limits.decode_bytes_per_second);
    buffer_text(out, "\n");
}

static void write_loads(buffer *out, const texsim_summary *s)
{
    label(out, "Initial load");
    buffer_printf(out, "%s read, %s decoded\n", AS_BYTES(s->initial_load.read_bytes),
                  AS_BYTES(s->initial_load.decoded_bytes));
    label(out, "Loads");
    buffer_printf(out, "%s (reloads %s), cancelled %s, evictions %s\n", AS_COUNT(s->loads),
                  AS_COUNT(s->reloads), AS_COUNT(s->cancelled_loads), AS_COUNT(s->evictions));
    if (isnan(s->load_latency.max))
        return;
    label(out, "Latency");
    buffer_printf(out, "median %s, 95%% %s, 99%% %s, longest %s\n", AS_SECONDS(s->load_latency.p50),
                  AS_SECONDS(s->load_latency.p95), AS_SECONDS(s->load_latency.p99),
                  AS_SECONDS(s->load_latency.max));
}

static void write_blur(buffer *out, const texsim_summary *s, const texsim_scene *scene)
{
    if (!scene->instance_count)
        return;
    label(out, "Blur");
    buffer_printf(out, "%s instance-seconds waiting for a full form, %s with no texture\n",
                  AS_NUMBER(s->blurry_instance_seconds), AS_NUMBER(s->missing_instance_seconds));
    if (s->worst_pop_in.instance == TEXSIM_NONE)
        return;
    label(out, "Worst pop-in");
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

static void write_settling(buffer *out, const texsim_summary *s, buffer *text)
{
    if (!s->settle_count)
        return;
    if (s->settle_count <= MOST_SETTLES)
        list_settles(text, s);
    else
        count_settles(text, s);
    take_paragraph(out, "Settling", text);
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
        take_paragraph(out, heading, text);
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
    if (s->options.clock == TEXSIM_CLOCK_LIVE)
        buffer_printf(text, "; late frames: %s", AS_COUNT(m->late_frames));
    take_paragraph(out, "Real decodes", text);
}

static void write_caveats(buffer *out, const texsim_summary *s, buffer *text)
{
    buffer_text(out, "\n");
    paragraph(out, "Notes", MEMORY_COVERS);
    for (size_t i = 0; i < s->note_count; i++) {
        buffer_escaped(text, s->notes[i]);
        take_paragraph(out, "", text);
    }
    if (!s->assumed_count)
        return;
    for (size_t i = 0; i < s->assumed_count; i++) {
        buffer_text(text, i ? ", " : "");
        buffer_escaped(text, s->assumed[i].name);
    }
    buffer_text(text, " (--json spells each out)");
    take_paragraph(out, "Assumed", text);
}

char *texsim_summary_text(const texsim_summary *summary, const texsim_scene *scene,
                          texsim_error *error)
{
    if (!summary_check_given(summary, scene, error))
        return NULL;
    buffer out = {0}, text = {0};
    capacity limits = capacity_of(summary, scene);
    write_heading(&out, summary, scene);
    write_memory(&out, summary, limits);
    write_bandwidth(&out, summary, limits);
    write_loads(&out, summary);
    write_blur(&out, summary, scene);
    write_settling(&out, summary, &text);
    write_policy_figures(&out, summary, &text);
    write_measured(&out, summary, &text);
    write_caveats(&out, summary, &text);
    buffer_free(&text);
    return buffer_take_text(&out, error);
}
