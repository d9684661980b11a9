/* Headers are read on the pool, a batch of assets at a time. They are applied, and warnings are
 * given, on the calling thread and in the table's order. */
#include "scene/measure.h"

#include "base/array.h"
#include "base/monitor.h"
#include "base/number.h"
#include "io/parallel.h"
#include "scene/form_reader.h"

#include <stdlib.h>

#define BATCH_ASSETS 256
#define NAMED_WARNINGS 10

typedef struct measurer {
    const char *root;
    const payload_reader *game;
    texsim_asset *batch;
    form_probe (*probes)[2]; /* by asset of the batch, then texsim_level */
    const texsim_monitor *monitor;
    buffer warning; /* the one being written */
    uint64_t warnings, unmeasured;
} measurer;

static bool has_gaps(const texsim_form *form)
{
    return form->bytes == MEASURE_UNKNOWN_BYTES || form->stored == MEASURE_UNKNOWN_BYTES ||
           form->codec == MEASURE_UNKNOWN_CODEC;
}

static bool needs_probe(const measurer *m, const texsim_asset *asset, texsim_level level)
{
    const texsim_form *form = &asset->forms[level], *full = &asset->forms[TEXSIM_FULL];
    if (!form->exists || !form->file)
        return false;
    bool describes_full = level == TEXSIM_LOW && m->game->describe_full && full->exists &&
                          (full->bytes == MEASURE_UNKNOWN_BYTES || asset->low_width == 0);
    return has_gaps(form) || describes_full;
}

static bool probe_asset(void *context, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    const measurer *m = context;
    const texsim_asset *asset = &m->batch[index];
    for (texsim_level level = TEXSIM_FULL; level <= TEXSIM_LOW; level++) {
        form_probe *probe = &m->probes[index][level];
        probe->outcome = PROBE_SKIPPED;
        probe->stored = 0;
        probe->header = (payload_header){0};
        /* A lone form is the low one, whichever column names it. */
        texsim_level stored_as = asset->forms[TEXSIM_LOW].exists ? level : TEXSIM_LOW;
        if (needs_probe(m, asset, level))
            form_probe_file(m->root, &asset->forms[level], m->game, stored_as, probe);
        if (probe->outcome == PROBE_FAILED && probe->error.code == TEXSIM_ERROR_MEMORY) {
            *error = probe->error;
            return false;
        }
    }
    return true;
}

/* Gives the warning that has been written, if there is one. */
static void flush_warning(measurer *m)
{
    if (m->warning.size > 0 && ++m->warnings <= NAMED_WARNINGS)
        monitor_warn(m->monitor, "%.*s", (int)m->warning.size, (const char *)m->warning.data);
    m->warning.size = 0;
}

/* Warns of a form whose file told less than it should, and counts it if its size stays unknown. */
static void note_trouble(measurer *m, const texsim_asset *asset, const texsim_form *form,
                         const form_probe *found)
{
    bool needs_size = form->bytes == MEASURE_UNKNOWN_BYTES;
    bool is_compressed = form->codec != MEASURE_UNKNOWN_CODEC && form->codec != TEXSIM_CODEC_NONE;
    char cause[TEXSIM_ERROR_TEXT_SIZE];
    if (found->outcome == PROBE_FAILED)
        buffer_printf(&m->warning, "%s (asset '%s' %s)",
                      texsim_error_describe(&found->error, cause), asset->name,
                      needs_size ? "counts 0 bytes for this form" : "keeps the table's size");
    else if (found->outcome == PROBE_BARE && needs_size && is_compressed)
        buffer_printf(&m->warning,
                      "%s: a bare %s stream does not state its decoded size; fill in low_bytes and "
                      "full_bytes (asset '%s' counts only the stored size for this form)",
                      form->file, texsim_codec_name(form->codec), asset->name);
    else
        return;
    m->unmeasured += needs_size;
    flush_warning(m);
}

static void fill_form(measurer *m, texsim_asset *asset, texsim_level level, const form_probe *found)
{
    texsim_form *form = &asset->forms[level];
    if (form->exists)
        note_trouble(m, asset, form, found);
    bool is_there = found->outcome == PROBE_READ || found->outcome == PROBE_BARE;
    if (form->bytes == MEASURE_UNKNOWN_BYTES)
        form->bytes = found->header.bytes;
    if (form->stored == MEASURE_UNKNOWN_BYTES)
        form->stored = is_there ? found->stored : form->bytes;
    if (form->codec == MEASURE_UNKNOWN_CODEC)
        form->codec = found->header.codec;
}

static void fill_asset(measurer *m, texsim_asset *asset, form_probe *probes)
{
    if (m->game->describe_full && asset->forms[TEXSIM_LOW].exists) {
        const char *named = asset->forms[TEXSIM_FULL].file;
        m->game->describe_full(asset, probes, &m->warning);
        m->unmeasured += named && !asset->forms[TEXSIM_FULL].exists;
        flush_warning(m);
    }
    fill_form(m, asset, TEXSIM_LOW, &probes[TEXSIM_LOW]);
    fill_form(m, asset, TEXSIM_FULL, &probes[TEXSIM_FULL]);
}

static bool measure_batch(measurer *m, size_t count, texsim_error *error)
{
    bool any_file = false;
    for (size_t i = 0; i < count && !any_file; i++)
        any_file =
            needs_probe(m, &m->batch[i], TEXSIM_LOW) || needs_probe(m, &m->batch[i], TEXSIM_FULL);
    parallel_work work = {
        .count = count, .threads = any_file ? 0 : 1, .context = m, .job = probe_asset};
    if (!parallel_run(&work, NULL, error))
        return false;
    for (size_t i = 0; i < count; i++)
        fill_asset(m, &m->batch[i], m->probes[i]);
    return buffer_check(&m->warning, error);
}

bool measure_assets(const char *game, const char *root, texsim_asset *assets, size_t count,
                    const texsim_monitor *monitor, uint64_t *unmeasured, texsim_error *error)
{
    measurer m = {.root = root,
                  .game = payload_reader_of(game),
                  .probes = array_new(MIN(count, BATCH_ASSETS), sizeof *m.probes, error),
                  .monitor = monitor};
    bool ok = m.probes != NULL;
    for (size_t done = 0; ok && done < count; done += BATCH_ASSETS) {
        m.batch = assets + done;
        ok = monitor_progress(monitor, "reading headers", done, count, error) &&
             measure_batch(&m, MIN(count - done, BATCH_ASSETS), error);
    }
    *unmeasured = m.unmeasured;
    free(m.probes);
    buffer_free(&m.warning);
    if (ok && m.warnings > NAMED_WARNINGS)
        monitor_warn(monitor, "%s more asset files are missing or could not be measured",
                     number_format_count(m.warnings - NAMED_WARNINGS).text);
    return ok;
}
