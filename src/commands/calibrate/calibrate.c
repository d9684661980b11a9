/* Loads a sample of a scene's forms just as the live clock would, and turns the time that each
 * stage took into a device. */
#include "texsim/calibrate.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/random.h"
#include "commands/calibrate/drive_probe.h"
#include "io/parallel.h"
#include "loader/fetcher.h"
#include "loader/wall.h"

#include <stdlib.h>
#include <uv.h>

/* For each codec: more than a processor's caches hold, and quick to read from a hard disk. */
#define SAMPLE_BYTES (256 * MIB)
#define SAMPLE_FORMS 1000
#define SAMPLE_SEED 1
#define DEFAULT_SECONDS 2.0
/* A replay loads in bursts, on idle cores with cold caches. A rest gives each round the same. */
#define REST_MILLISECONDS 100
#define SIGNIFICANT_DIGITS 3
/* No drive reaches this share of the file cache's rate, so a higher cold rate came from a cache. */
#define SUSPECT_COLD_SHARE 0.7

#define DISPATCH_FRAMES 31
#define DISPATCH_FPS 60.0

typedef struct calibrator {
    const texsim_scene *scene;
    const texsim_monitor *monitor;
    fetcher *fetcher;
    ARRAY(form_id) sample;
    ARRAY(form_id) batch; /* of one round; chosen in full first, since running jobs write facts */
    ARRAY(fetch_totals) rounds;        /* of the codec being timed */
    fetch_totals timed;                /* the median round of each codec, summed */
    double work_seconds, core_seconds; /* of all timed rounds: by the wall, and on a core */
} calibrator;

/* A seeded shuffle. A table is sorted by folder, so taking every nth form could be biased. */
static bool choose_sample(calibrator *c, texsim_error *error)
{
    for (form_id id = 0; id < form_id_count(c->scene); id++) {
        const texsim_form *form = form_id_form(c->scene, id);
        if (form->exists && form->file && !ARRAY_PUSH(&c->sample, id, error))
            return false;
    }
    uint64_t bytes[TEXSIM_CODEC_COUNT] = {0}, forms[TEXSIM_CODEC_COUNT] = {0};
    rng random = {SAMPLE_SEED};
    size_t chosen = 0;
    for (size_t i = 0; i < c->sample.count; i++) {
        size_t drawn = i + random_below(&random, (uint32_t)(c->sample.count - i));
        form_id id = c->sample.items[drawn];
        c->sample.items[drawn] = c->sample.items[i];
        const texsim_form *form = form_id_form(c->scene, id);
        if (bytes[form->codec] < SAMPLE_BYTES && forms[form->codec] < SAMPLE_FORMS) {
            bytes[form->codec] += form->bytes;
            forms[form->codec]++;
            c->sample.items[chosen++] = id;
        }
    }
    c->sample.count = chosen;
    return chosen > 0 || FAIL_IN(error, TEXSIM_ERROR_INPUT, c->scene->directory, 0,
                                 "the scene names no asset files, so there is nothing to time; "
                                 "calibrate on an imported scene or one of the demo's");
}

/* The codec that a form was found to have. Until then, and if it fails, the scene's. */
static texsim_codec codec_of(const calibrator *c, form_id id)
{
    const fetch_facts *facts = fetcher_facts(c->fetcher, id);
    return facts ? facts->codec : form_id_form(c->scene, id)->codec;
}

/* Loads the sample's forms of one codec all at once, and releases them. The first round goes by the
 * scene's codecs, and the later ones by the real ones. */
static bool run_round(calibrator *c, texsim_codec codec, bool is_first, texsim_error *error)
{
    c->batch.count = 0;
    for (size_t i = 0; i < c->sample.count; i++) {
        form_id id = c->sample.items[i];
        const fetch_facts *facts = fetcher_facts(c->fetcher, id);
        bool is_due =
            is_first ? form_id_form(c->scene, id)->codec == codec : facts && facts->codec == codec;
        if (is_due && !ARRAY_PUSH(&c->batch, id, error))
            return false;
    }
    for (size_t i = 0; i < c->batch.count; i++)
        fetcher_request(c->fetcher, c->batch.items[i], 0);
    if (!monitor_progress(c->monitor, "calibrating", codec, TEXSIM_CODEC_COUNT, error) ||
        !fetcher_drain(c->fetcher, "calibrating", error))
        return false;
    load_progress load;
    while (fetcher_take_completion(c->fetcher, &load))
        fetcher_release(c->fetcher, load.form);
    return ARRAY_PUSH(&c->rounds, fetcher_take_totals(c->fetcher), error);
}

/* A replay picks the rate by the scene's codec, so it would not use the one measured here. */
static void warn_of_wrong_codecs(const calibrator *c)
{
    uint64_t count = 0;
    form_id first = 0;
    for (size_t i = 0; i < c->sample.count; i++) {
        form_id id = c->sample.items[i];
        if (codec_of(c, id) != form_id_form(c->scene, id)->codec && count++ == 0)
            first = id;
    }
    const texsim_form *form = form_id_form(c->scene, first);
    if (count > 0)
        monitor_warn(c->monitor,
                     "the scene gives the wrong codec for %s of the files timed: %s is %s, not %s. "
                     "The profile has the real codecs, but a replay uses the scene's, so correct "
                     "or empty the codec column of assets.csv",
                     number_format_count(count).text, form->file,
                     texsim_codec_name(codec_of(c, first)), texsim_codec_name(form->codec));
}

/* This also fills the file cache and grows the workers' buffers. */
static bool find_real_codecs(calibrator *c, texsim_error *error)
{
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        if (!run_round(c, codec, true, error))
            return false;
    warn_of_wrong_codecs(c);
    return true;
}

static bool sample_has_codec(const calibrator *c, texsim_codec codec)
{
    for (size_t i = 0; i < c->sample.count; i++)
        if (fetcher_facts(c->fetcher, c->sample.items[i]) &&
            codec_of(c, c->sample.items[i]) == codec)
            return true;
    return false;
}

static double significant(double value)
{
    if (!(value > 0 && isfinite(value)))
        return 0;
    double exponent = floor(log10(value)) + 1 - SIGNIFICANT_DIGITS;
    double scale = pow(10, fabs(exponent));
    return exponent >= 0 ? round(value / scale) * scale : round(value * scale) / scale;
}

static double seconds_of(const fetch_totals *round)
{
    return round->read_seconds + round->decode_seconds + round->copy_seconds;
}

static int compare_rounds(const void *left, const void *right)
{
    double a = seconds_of(left), b = seconds_of(right);
    return (a > b) - (a < b);
}

/* Takes the median round, so that another program's burst of work does not end up in the profile.
 */
static bool time_codec(calibrator *c, texsim_codec codec, double seconds, double *rate,
                       texsim_error *error)
{
    if (!sample_has_codec(c, codec))
        return true;
    c->rounds.count = 0;
    double end = wall_seconds() + seconds;
    do {
        uv_sleep(REST_MILLISECONDS);
        double core_before = wall_core_seconds();
        if (!run_round(c, codec, false, error))
            return false;
        c->core_seconds += wall_core_seconds() - core_before;
        c->work_seconds += seconds_of(&c->rounds.items[c->rounds.count - 1]);
    } while (wall_seconds() < end);
    array_sort(c->rounds.items, c->rounds.count, sizeof *c->rounds.items, compare_rounds);
    fetch_totals median = c->rounds.items[c->rounds.count / 2];
    *rate = significant((double)median.decoded_bytes / median.decode_seconds);
    fetch_totals_add(&c->timed, median);
    return true;
}

/* From the cache a read is a copy that each worker makes for itself; a drive is shared. */
static bool time_drive(calibrator *c, bool cold, texsim_device *device, texsim_error *error)
{
    drive_probe probe = {c->scene, c->sample.items, c->sample.count, false, c->monitor};
    double latency;
    if (!drive_probe_latency(&probe, &latency, error))
        return false;
    double cached_rate =
        drive_transfer_rate(c->timed.loads, c->timed.read_bytes, c->timed.read_seconds, latency);
    double rate = cached_rate;
    probe.cold = cold;
    if (cold && (!drive_probe_latency(&probe, &latency, error) ||
                 !drive_probe_rate(&probe, latency, &rate, error)))
        return false;
    if (cold && rate > SUSPECT_COLD_SHARE * cached_rate)
        monitor_warn(c->monitor, "cold reads are about as fast as cached ones, so the files are "
                                 "probably in memory still: on a RAM disk, or in a host's cache");
    device->access_latency = significant(latency);
    device->read_bytes_per_second = significant(rate);
    device->reads_at_once = cold ? 1 : device->workers;
    device->reads_timed_on = cold ? TEXSIM_READ_SOURCE_DRIVE : TEXSIM_READ_SOURCE_CACHE;
    return true;
}

static form_id smallest_form(const calibrator *c)
{
    form_id best = c->sample.items[0];
    for (size_t i = 1; i < c->sample.count; i++)
        if (form_id_form(c->scene, c->sample.items[i])->bytes < form_id_form(c->scene, best)->bytes)
            best = c->sample.items[i];
    return best;
}

/* The median time from when a frame is due until a worker starts on its request: the frame's timer
 * fires late, and then a thread has to wake. */
static bool time_dispatch(calibrator *c, double seconds, double *latency, texsim_error *error)
{
    pacer *clock = pacer_create(1, error);
    if (!clock)
        return false;
    form_id form = smallest_form(c);
    size_t frames = (size_t)fmin(ceil(seconds * DISPATCH_FPS), DISPATCH_FRAMES);
    double delays[DISPATCH_FRAMES];
    bool ok = true;
    for (size_t i = 0; ok && i < frames; i++) {
        pacer_start(clock, 0);
        /* Timers count whole milliseconds, so the frames fall on different parts of one. */
        double due = 1 / DISPATCH_FPS + 1e-3 * (double)i / (double)frames;
        ok = pacer_wait(clock, due, c->monitor, error);
        if (ok)
            fetcher_request(c->fetcher, form, 0);
        ok = ok && fetcher_drain(c->fetcher, "calibrating", error);
        load_progress load = {0};
        if (ok && fetcher_take_completion(c->fetcher, &load))
            fetcher_release(c->fetcher, form);
        delays[i] = pacer_time_at(clock, load.started) - due;
    }
    pacer_free(clock);
    if (ok)
        *latency = significant(median_seconds(delays, frames));
    return ok;
}

static bool was_disturbed(const calibrator *c)
{
    if (!wall_was_disturbed(c->work_seconds, c->core_seconds))
        return false;
    monitor_warn(c->monitor,
                 "the workers had a core for only %.0f %% of their time, so the rates are too low; "
                 "close other programs or give fewer --threads, and calibrate again",
                 100 * c->core_seconds / c->work_seconds);
    return true;
}

static bool measure(calibrator *c, const texsim_calibration_options *options,
                    texsim_calibration *result, texsim_error *error)
{
    texsim_device *device = &result->device;
    double seconds = options->seconds > 0 ? options->seconds : DEFAULT_SECONDS;
    if (!find_real_codecs(c, error))
        return false;
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        if (!time_codec(c, codec, seconds, &device->decode_bytes_per_second[codec], error))
            return false;
    texsim_measured measured = {0};
    fetcher_finish(c->fetcher, &measured);
    result->files = measured.files;
    result->failed_files = measured.failed_files;
    if (c->timed.decoded_bytes == 0)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, c->scene->directory, 0,
                       "none of the scene's files could be decoded, so there is nothing to time");
    device->copy_bytes_per_second =
        significant((double)c->timed.decoded_bytes / c->timed.copy_seconds);
    result->disturbed = was_disturbed(c);
    return time_dispatch(c, seconds, &device->dispatch_latency, error) &&
           time_drive(c, options->cold, device, error);
}

bool texsim_calibrate(const texsim_scene *scene, const texsim_calibration_options *options,
                      const texsim_monitor *monitor, texsim_calibration *calibration,
                      texsim_error *error)
{
    if (!scene || !options || !calibration)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "texsim_calibrate needs a scene, options and a result");
    if (options->cold && !drive_probe_check_cold(error))
        return false;
    texsim_calibration result = {.device = {.name = "calibrated",
                                            .calibrated = true,
                                            .workers = parallel_threads(options->threads)},
                                 .cold = options->cold};
    calibrator c = {.scene = scene, .monitor = monitor};
    if (choose_sample(&c, error))
        c.fetcher = fetcher_create(scene, FETCH_KEEP, options->threads, monitor, error);
    bool ok = c.fetcher && measure(&c, options, &result, error);
    fetcher_free(c.fetcher);
    free(c.sample.items);
    free(c.batch.items);
    free(c.rounds.items);
    if (ok)
        *calibration = result;
    return ok;
}
