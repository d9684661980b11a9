/* A comparison of codecs as people read it: a table, what qualifies it, and the best codec. */
#include "commands/codecs/codecs.h"

#include "base/array.h"
#include "io/parallel.h"
#include "report/caveats.h"
#include "report/paragraph.h"
#include "report/quantity.h"

#include <string.h>

/* Another codec is worth a mention if it cuts the path's latency by this share. */
#define CLEARLY_SOONER 0.1

static bool is_incomplete(const codec_comparison *c)
{
    return texsim_incomplete_lowers_memory(&c->setup->scene->incomplete);
}

/* "-" for what does not apply. */
static number_text cell(double value, texsim_unit unit)
{
    return isnan(value) ? (number_text){"-"} : quantity_format(value, unit);
}

static void write_table(buffer *out, const codec_comparison *c)
{
    int width = (int)strlen(c->candidates[SHIPPED].name);
    buffer_printf(out, "%-*s %10s %6s %11s %9s", width, "codec", "stored", "share", "decodes at",
                  "load all");
    if (c->setup->trace)
        buffer_printf(out, " %11s %9s %10s", "latency p50", "p95", "mips short");
    for (const candidate *row = c->candidates; row < c->candidates + c->count; row++) {
        buffer_printf(out, "\n%-*s %10s %4.0f %% %11s %9s", width, row->name,
                      AS_BYTES(row->stored_bytes),
                      100 * (double)row->stored_bytes / (double)MAX(c->decoded_bytes, 1),
                      cell(row->rate.median, TEXSIM_UNIT_BYTES_PER_SECOND).text,
                      AS_SECONDS(row->load_seconds));
        if (row->replay)
            buffer_printf(out, " %11s %9s %10s",
                          cell(row->replay->load_latency.p50, TEXSIM_UNIT_SECONDS).text,
                          cell(row->replay->load_latency.p95, TEXSIM_UNIT_SECONDS).text,
                          cell(row->replay->mips_short.mean, TEXSIM_UNIT_RATIO).text);
    }
    buffer_text(out, "\n\n");
}

static void describe_sizes(buffer *out, const codec_comparison *c)
{
    buffer_text(out, "The scene has ");
    buffer_count(out, c->forms, "form");
    buffer_printf(out, " of %s%s. Recompressed: %s of its ", is_incomplete(c) ? "at least " : "",
                  AS_BYTES(c->decoded_bytes), AS_COUNT(c->sampled_files));
    buffer_count(out, c->files, "distinct file");
    buffer_printf(out, ", %s.", AS_BYTES(c->sampled_bytes));
    if (c->estimated_forms) {
        buffer_text(out, " The new sizes of ");
        buffer_count(out, c->estimated_forms, "form");
        buffer_text(out, " are ESTIMATED from those.");
    }
    if (c->sampled_files + c->failed_files < c->files)
        buffer_text(out, " --sample all takes every file.");
    if (c->failed_files) {
        buffer_u8(out, ' ');
        buffer_count(out, c->failed_files, "file");
        buffer_text(out, " FAILED to read or decode.");
    }
}

static void describe_rates(buffer *out, const codec_comparison *c)
{
    double spread = 0;
    for (const candidate *row = c->candidates; row < c->candidates + c->count; row++)
        spread = fmax(spread, (row->rate.most - row->rate.least) / row->rate.median);
    buffer_printf(out,
                  "A decode rate is this machine's, for one thread of %u, with texsim's decoders. "
                  "It is the median of %d rounds, which spread by up to %.0f %%.",
                  parallel_threads(c->options.threads), TIMED_ROUNDS, 100 * spread);
    if (c->disturbed)
        buffer_text(out, " The timing was DISTURBED: the threads often waited for a core. Close "
                         "other programs or give fewer --threads, and compare again.");
}

static void describe_device(buffer *out, const codec_comparison *c)
{
    bool measured = false, own = false;
    for (const candidate *row = c->candidates; row < c->candidates + c->count; row++) {
        measured |= row->uses_measured_rate;
        own |= row->uses_device_rate;
    }
    const texsim_device *device = &c->options.device;
    buffer_printf(out, "Times are modelled on %s (%s); 'load all' asks for every form at once.",
                  device->name, device->calibrated ? "calibrated" : "assumed");
    if (own && measured)
        buffer_text(out, " It decodes some codecs at its own rates and the others at this "
                         "machine's, which is fair only if the two are alike.");
    else if (own)
        buffer_text(out, " It decodes at its own rates, not at those above.");
    else if (measured)
        buffer_text(out, " Its workers decode at the rates above.");
}

static void describe_path(buffer *out, const codec_comparison *c)
{
    const texsim_summary *shipped = c->candidates[SHIPPED].replay;
    if (!shipped)
        return;
    buffer_text(out, "The replays use assumed rules, which the JSON lists. ");
    if (isnan(shipped->load_latency.p50))
        buffer_text(out, "Nothing loads after the first frame, so there is no latency. ");
    caveat_coverage(out, shipped);
    buffer_u8(out, ' ');
    caveat_sharpness(out, shipped);
}

void codecs_write_verdict(buffer *out, const codec_comparison *c)
{
    const candidate *best = &c->candidates[c->best], *shipped = &c->candidates[SHIPPED];
    buffer_printf(out, "On %s%s, the best is %s: %s%s, loaded in %s", c->options.device.name,
                  is_incomplete(c) ? ", for what was found" : "", best->name,
                  c->estimated_forms && best != shipped ? "about " : "",
                  AS_BYTES(best->stored_bytes), AS_SECONDS(best->load_seconds));
    if (best != shipped)
        buffer_printf(out, ", against %s in %s as shipped", AS_BYTES(shipped->stored_bytes),
                      AS_SECONDS(shipped->load_seconds));
    buffer_u8(out, '.');
}

static void describe_rivals(buffer *out, const codec_comparison *c)
{
    const candidate *best = &c->candidates[c->best], *soonest = best;
    if (c->fastest != c->best)
        buffer_printf(out, " %s is as fast, and larger.", c->candidates[c->fastest].name);
    if (!best->replay)
        return;
    for (const candidate *row = c->candidates; row < c->candidates + c->count; row++)
        if (row->replay->load_latency.p95 < soonest->replay->load_latency.p95)
            soonest = row;
    if (soonest->replay->load_latency.p95 < (1 - CLEARLY_SOONER) * best->replay->load_latency.p95)
        buffer_printf(out, " On this path, %s has the lowest p95 latency.", soonest->name);
}

char *codecs_text(const codec_comparison *c, texsim_error *error)
{
    const texsim_scene *scene = c->setup->scene;
    buffer out = {0}, text = {0};
    write_table(&out, c);
    describe_sizes(&text, c);
    paragraph_take(&out, "Sizes", &text);
    describe_rates(&text, c);
    paragraph_take(&out, "Rates", &text);
    describe_device(&text, c);
    paragraph_take(&out, "Device", &text);
    describe_path(&text, c);
    paragraph_take(&out, "Path", &text);
    caveat_left_out(&text, &scene->incomplete);
    paragraph_take(&out, "Left out", &text);
    for (size_t i = 0; i < scene->note_count; i++)
        paragraph_write(&out, "Note", scene->notes[i]);
    paragraph_write(&out, "Note", "Whether the game can read a codec is not checked.");
    codecs_write_verdict(&text, c);
    describe_rivals(&text, c);
    paragraph_take(&out, "Best", &text);
    buffer_free(&text);
    return buffer_take_text(&out, error);
}
