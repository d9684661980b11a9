/* A comparison of codecs as JSON and as a table. */
#include "commands/codecs/codecs.h"

#include "base/array.h"
#include "io/parallel.h"
#include "report/summary_json.h"
#include "table/csv.h"

typedef struct named_figure {
    const char *name;
    double value; /* NAN if there is none */
} named_figure;

/* Under the same names in the JSON and in the table. */
typedef struct row_figures {
    named_figure items[11];
} row_figures;

static row_figures figures_of(const candidate *row)
{
    const texsim_summary *s = row->replay;
    return (row_figures){{
        {"stored_bytes", (double)row->stored_bytes},
        {"decode_bytes_per_second", round(row->rate.median)},
        {"least_decode_bytes_per_second", round(row->rate.least)},
        {"most_decode_bytes_per_second", round(row->rate.most)},
        {"load_seconds", row->load_seconds},
        {"read_bytes", s ? (double)s->read_bytes : NAN},
        {"latency_p50", s ? s->load_latency.p50 : NAN},
        {"latency_p95", s ? s->load_latency.p95 : NAN},
        {"latency_max", s ? s->load_latency.max : NAN},
        {"mips_short", s ? s->mips_short.mean : NAN},
        {"blurry_instance_seconds", s ? s->blurry_instance_seconds : NAN},
    }};
}

/* Whose decode rate the modelled times rest on. */
static const char *rate_source(const candidate *row)
{
    if (row->uses_measured_rate)
        return row->uses_device_rate ? "both" : "measured";
    return row->uses_device_rate ? "device" : NULL;
}

static json_t *row_json(const candidate *row)
{
    json_t *json = json_pack("{ss}", "codec", row->name);
    row_figures figures = figures_of(row);
    for (size_t i = 0; i < COUNT_OF(figures.items); i++)
        json = json_with(json, figures.items[i].name, json_quantity(figures.items[i].value));
    return json_with(json, "modelled_rate", json_user_text(rate_source(row)));
}

static json_t *sample_json(const codec_comparison *c)
{
    json_t *json = json_with(json_object(), "files", json_count(c->sampled_files));
    json = json_with(json, "decoded_bytes", json_count(c->sampled_bytes));
    json = json_with(json, "failed_files", json_count(c->failed_files));
    json = json_with(json, "threads", json_count(parallel_threads(c->options.threads)));
    return json_with(json, "disturbed", json_boolean(c->disturbed));
}

static json_t *with_path(json_t *json, const texsim_summary *shipped)
{
    json = json_with(json, "assets_met", json_count(shipped->assets_met));
    json = json_with(json, "sharpness_unmeasured", json_user_text(shipped->sharpness_unmeasured));
    return json_with(json, "assumed", assumed_json(shipped->assumed, shipped->assumed_count));
}

json_t *codecs_json(const codec_comparison *c)
{
    const texsim_scene *scene = c->setup->scene;
    json_t *rows = json_array();
    for (size_t i = 0; i < c->count; i++)
        rows = json_appended(rows, row_json(&c->candidates[i]));
    json_t *json = json_pack("{si}", "format", SUMMARY_FORMAT);
    json = json_with(json, "command", json_user_text(c->setup->command));
    json = json_with(json, "device", json_user_text(c->options.device.name));
    json = json_with(json, "device_calibrated", json_boolean(c->options.device.calibrated));
    json = json_with(json, "best", json_string(c->candidates[c->best].name));
    json = json_with(json, "codecs", rows);
    json = json_with(json, "forms", json_count(c->forms));
    json = json_with(json, "estimated_forms", json_count(c->estimated_forms));
    json = json_with(json, "files", json_count(c->files));
    json = json_with(json, "decoded_bytes", json_count(c->decoded_bytes));
    json = json_with(json, "sample", sample_json(c));
    json = json_with(json, "incomplete", incomplete_json(&scene->incomplete));
    json = json_with(json, "sizes_are_at_least",
                     json_boolean(texsim_incomplete_lowers_memory(&scene->incomplete)));
    json = json_with(json, "notes", notes_json(scene->notes, scene->note_count));
    json = json_with(json, "assets", json_count(scene->asset_count));
    return c->setup->trace ? with_path(json, c->candidates[SHIPPED].replay) : json;
}

bool codecs_put_table(const codec_comparison *c, output_set *set, texsim_error *error)
{
    buffer out = {0};
    row_figures figures = figures_of(&c->candidates[SHIPPED]);
    csv_text(&out, "codec");
    for (size_t i = 0; i < COUNT_OF(figures.items); i++)
        csv_text(&out, figures.items[i].name);
    csv_header(&out, "modelled_rate");
    for (const candidate *row = c->candidates; row < c->candidates + c->count; row++) {
        csv_text(&out, row->name);
        figures = figures_of(row);
        for (size_t i = 0; i < COUNT_OF(figures.items); i++)
            csv_rounded(&out, figures.items[i].value, 9);
        csv_text(&out, rate_source(row));
        csv_end_row(&out);
    }
    bool ok =
        buffer_check(&out, error) && output_set_put(set, "codecs.csv", buffer_span(&out), error);
    buffer_free(&out);
    return ok;
}
