/* Headers are read on the pool, a batch of assets at a time; what they say is applied, and warned
 * of, on the calling thread and in the table's order. */
#include "scene/measure.h"

#include "base/monitor.h"
#include "base/number.h"
#include "io/parallel.h"
#include "scene/form_file.h"

#include <stdlib.h>

#define BATCH_ASSETS 256
#define NAMED_WARNINGS 10

typedef enum probe_outcome { PROBE_SKIPPED, PROBE_READ, PROBE_FAILED } probe_outcome;

/* What one form's file told. */
typedef struct probe {
    probe_outcome outcome;
    uint64_t stored;
    payload_header header; /* zeroed for a kind that has none */
    texsim_error error;
} probe;

typedef struct survey {
    const char *root;
    payload_kind kinds[2]; /* by texsim_level */
    texsim_asset *batch;
    probe (*probes)[2]; /* by asset of the batch, then texsim_level */
    const texsim_monitor *monitor;
    uint64_t warnings;
} survey;

/* A lone form is the low one, whichever column names it. */
static payload_kind kind_of(const survey *s, const texsim_asset *asset, texsim_level level)
{
    return s->kinds[asset->forms[TEXSIM_LOW].exists ? level : TEXSIM_LOW];
}

static bool has_gaps(const texsim_form *form)
{
    return form->exists &&
           (form->bytes == MEASURE_UNKNOWN_BYTES || form->stored == MEASURE_UNKNOWN_BYTES ||
            form->codec == MEASURE_UNKNOWN_CODEC);
}

static bool needs_probe(const survey *s, const texsim_asset *asset, texsim_level level)
{
    const texsim_form *form = &asset->forms[level], *hd = &asset->forms[TEXSIM_FULL];
    if (!form->exists || !form->file)
        return false;
    bool describes_hd = s->kinds[level] == PAYLOAD_SUNSET_SD && hd->exists &&
                        (hd->bytes == MEASURE_UNKNOWN_BYTES || asset->low_width == 0);
    return has_gaps(form) || describes_hd;
}

static bool read_header(form_file *file, payload_kind kind, payload_header *header,
                        texsim_error *error)
{
    if (payload_head_size(kind) == 0)
        return true;
    buffer head = {0};
    bool ok = buffer_resize(&head, MIN(file->size, payload_head_size(kind)), error) &&
              form_file_read(file, 0, head.data, head.size, error) &&
              (payload_read_header(kind, buffer_span(&head), file->size, header, error) ||
               FAIL_FROM_FORM(error, file));
    buffer_free(&head);
    return ok;
}

static void probe_form(const survey *s, const texsim_form *form, payload_kind kind, probe *result)
{
    buffer path = {0};
    form_file file;
    result->outcome = PROBE_FAILED;
    if (form_file_open(&file, s->root, form, &path, &result->error)) {
        result->stored = file.size;
        if (read_header(&file, kind, &result->header, &result->error))
            result->outcome = PROBE_READ;
        form_file_close(&file);
    }
    buffer_free(&path);
}

static bool probe_asset(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    const survey *s = context;
    const texsim_asset *asset = &s->batch[index];
    for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++) {
        probe *result = &s->probes[index][level];
        result->outcome = PROBE_SKIPPED;
        result->stored = 0;
        result->header = (payload_header){0};
        if (needs_probe(s, asset, level))
            probe_form(s, &asset->forms[level], kind_of(s, asset, level), result);
        if (result->outcome == PROBE_FAILED && result->error.code == TEXSIM_ERROR_MEMORY) {
            *error = result->error;
            return false;
        }
    }
    return true;
}

/* Whether one more warning may still be spelt out. */
static bool count_warning(survey *s)
{
    return ++s->warnings <= NAMED_WARNINGS;
}

static void warn_of_failure(survey *s, const texsim_asset *asset, const probe *failed,
                            const char *consequence)
{
    char text[TEXSIM_ERROR_TEXT_SIZE];
    if (count_warning(s))
        monitor_warn(s->monitor, "%s (asset '%s' %s)", texsim_error_describe(&failed->error, text),
                     asset->name, consequence);
}

static void fill_form(survey *s, texsim_asset *asset, texsim_level level, const probe *found)
{
    texsim_form *form = &asset->forms[level];
    if (form->exists && found->outcome == PROBE_FAILED)
        warn_of_failure(s, asset, found,
                        form->bytes == MEASURE_UNKNOWN_BYTES ? "counts 0 bytes for this form"
                                                             : "keeps the table's size");
    if (form->bytes == MEASURE_UNKNOWN_BYTES)
        form->bytes = found->header.bytes;
    if (form->stored == MEASURE_UNKNOWN_BYTES)
        form->stored = found->outcome == PROBE_READ ? found->stored : form->bytes;
    if (form->codec == MEASURE_UNKNOWN_CODEC)
        form->codec = found->header.codec;
}

/* Why an HD stream that the row names cannot be streamed; NULL if it can. */
static const char *hd_obstacle(const texsim_asset *asset, const probe *sd, const probe *hd)
{
    bool needs_size = asset->forms[TEXSIM_FULL].bytes == MEASURE_UNKNOWN_BYTES;
    if (sd->outcome == PROBE_FAILED && (needs_size || asset->low_width == 0))
        return "its SD file, which describes the HD stream, cannot be read";
    if (needs_size && sd->outcome == PROBE_SKIPPED)
        return "only an SD file can give the size of its HD stream; fill in full_bytes";
    if (needs_size && sd->header.hd_bytes == 0)
        return "its SD file declares no HD stream";
    if (needs_size && hd->outcome == PROBE_FAILED)
        return "its HD stream cannot be read";
    return NULL;
}

/* An HD stream has no header: the SD file speaks for it. */
static void describe_hd(survey *s, texsim_asset *asset, const probe *sd, probe *hd)
{
    texsim_form *form = &asset->forms[TEXSIM_FULL];
    if (asset->low_width == 0)
        asset->low_width = sd->header.width;
    const char *obstacle = NULL;
    if (form->exists)
        obstacle = hd_obstacle(asset, sd, hd);
    else if (sd->header.hd_bytes > 0)
        obstacle = "its SD file declares an HD stream that the table lacks";
    if (!obstacle) {
        hd->header.bytes = form->bytes == MEASURE_UNKNOWN_BYTES ? sd->header.hd_bytes : form->bytes;
        if (hd->outcome == PROBE_READ && hd->stored != hd->header.bytes)
            hd->header.codec = TEXSIM_CODEC_LZ4;
        return;
    }
    if (hd->outcome == PROBE_FAILED)
        warn_of_failure(s, asset, hd, "is SD only");
    else if (count_warning(s))
        monitor_warn(s->monitor, "asset '%s' is SD only: %s", asset->name, obstacle);
    *form = (texsim_form){0};
}

static void fill_asset(survey *s, texsim_asset *asset, probe *probes)
{
    for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++)
        if (s->kinds[level] == PAYLOAD_FORZA || s->kinds[level] == PAYLOAD_RAW)
            probes[level].header.bytes = probes[level].stored;
    if (kind_of(s, asset, TEXSIM_FULL) == PAYLOAD_SUNSET_HD)
        describe_hd(s, asset, &probes[TEXSIM_LOW], &probes[TEXSIM_FULL]);
    fill_form(s, asset, TEXSIM_LOW, &probes[TEXSIM_LOW]);
    fill_form(s, asset, TEXSIM_FULL, &probes[TEXSIM_FULL]);
}

static bool measure_batch(survey *s, size_t count, texsim_error *error)
{
    bool any_file = false;
    for (size_t i = 0; i < count && !any_file; i++)
        any_file =
            needs_probe(s, &s->batch[i], TEXSIM_LOW) || needs_probe(s, &s->batch[i], TEXSIM_FULL);
    parallel_work work = {
        .count = count, .threads = any_file ? 0 : 1, .context = s, .job = probe_asset};
    if (!parallel_run(&work, NULL, error))
        return false;
    for (size_t i = 0; i < count; i++)
        fill_asset(s, &s->batch[i], s->probes[i]);
    return true;
}

bool measure_assets(const char *game, const char *root, texsim_asset *assets, size_t count,
                    const texsim_monitor *monitor, texsim_error *error)
{
    survey s = {.root = root,
                .kinds = {[TEXSIM_FULL] = payload_kind_of(game, true),
                          [TEXSIM_LOW] = payload_kind_of(game, false)},
                .probes = array_new(MIN(count, BATCH_ASSETS), sizeof *s.probes, error),
                .monitor = monitor};
    bool ok = s.probes != NULL;
    for (size_t done = 0; ok && done < count; done += BATCH_ASSETS) {
        s.batch = assets + done;
        ok = monitor_progress(monitor, "reading headers", done, count, error) &&
             measure_batch(&s, MIN(count - done, BATCH_ASSETS), error);
    }
    free(s.probes);
    if (ok && s.warnings > NAMED_WARNINGS)
        monitor_warn(monitor, "%s more asset files are missing or could not be measured",
                     number_format_count(s.warnings - NAMED_WARNINGS).text);
    return ok;
}
