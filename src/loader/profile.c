/* A device's keys: in a JSON profile, and one at a time from text. */
#include "loader/device.h"

#include "base/array.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "io/json.h"
#include "io/output.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROFILE_FORMAT 1
#define CHANGED ", changed"

typedef enum profile_key {
    KEY_FORMAT,
    KEY_ACCESS_LATENCY,
    KEY_READ_RATE,
    KEY_WORKERS,
    KEY_FIRST_OPTIONAL,
    KEY_NAME = KEY_FIRST_OPTIONAL,
    KEY_CALIBRATED,
    KEY_READS_AT_ONCE,
    KEY_DECODE_RATES,
    KEY_COPY_RATE,
    KEY_FIRST_SPARSE, /* from here on, a key is written only where it is set */
    KEY_TOTAL_READ_RATE = KEY_FIRST_SPARSE,
    KEY_QUEUE_DEPTH,
    KEY_UPLOAD_RATE,
    KEY_DISPATCH_LATENCY,
    KEY_READS_TIMED_ON,
    KEY_COUNT
} profile_key;

static const char *const key_names[KEY_COUNT] = {
    [KEY_FORMAT] = "format",
    [KEY_ACCESS_LATENCY] = "access_latency",
    [KEY_READ_RATE] = "read_bytes_per_second",
    [KEY_WORKERS] = "workers",
    [KEY_NAME] = "name",
    [KEY_CALIBRATED] = "calibrated",
    [KEY_READS_AT_ONCE] = "reads_at_once",
    [KEY_DECODE_RATES] = "decode_bytes_per_second",
    [KEY_COPY_RATE] = "copy_bytes_per_second",
    [KEY_TOTAL_READ_RATE] = "total_read_bytes_per_second",
    [KEY_QUEUE_DEPTH] = "queue_depth",
    [KEY_UPLOAD_RATE] = "upload_bytes_per_second",
    [KEY_DISPATCH_LATENCY] = "dispatch_latency",
    [KEY_READS_TIMED_ON] = "reads_timed_on",
};

static const char *const read_sources[] = {
    [TEXSIM_READ_SOURCE_CACHE] = "cache", [TEXSIM_READ_SOURCE_DRIVE] = "drive"};

/* Where a device keeps the figure of a key. At most one is not NULL. */
typedef struct figure {
    double *seconds, *rate;
    uint32_t *count;
} figure;

static figure figure_of(texsim_device *device, profile_key key)
{
    const figure figures[KEY_COUNT] = {
        [KEY_ACCESS_LATENCY] = {.seconds = &device->access_latency},
        [KEY_READ_RATE] = {.rate = &device->read_bytes_per_second},
        [KEY_WORKERS] = {.count = &device->workers},
        [KEY_READS_AT_ONCE] = {.count = &device->reads_at_once},
        [KEY_COPY_RATE] = {.rate = &device->copy_bytes_per_second},
        [KEY_TOTAL_READ_RATE] = {.rate = &device->total_read_bytes_per_second},
        [KEY_QUEUE_DEPTH] = {.count = &device->queue_depth},
        [KEY_UPLOAD_RATE] = {.rate = &device->upload_bytes_per_second},
        [KEY_DISPATCH_LATENCY] = {.seconds = &device->dispatch_latency},
    };
    return figures[key];
}

static bool figure_exists(figure f)
{
    return f.seconds || f.rate || f.count;
}

static double figure_value(figure f)
{
    assert(figure_exists(f));
    if (f.count)
        return *f.count;
    return f.rate ? *f.rate : *f.seconds;
}

static bool figure_store(figure f, const char *name, double value, texsim_error *error)
{
    assert(figure_exists(f));
    if (!f.count) {
        *(f.rate ? f.rate : f.seconds) = value;
        return true;
    }
    if (value < 1 || value != floor(value))
        return FAIL(error, TEXSIM_ERROR_INPUT, "'%s' must be a whole number, 1 or more", name);
    *f.count = (uint32_t)fmin(value, UINT32_MAX);
    return true;
}

/* Sorts an object's members into `values` by name. An unknown name is an error. */
static bool take_members(json_t *object, const char *const *names, size_t count, json_t **values,
                         texsim_error *error)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        size_t i = 0;
        while (i < count && !text_equal_folded(key, names[i]))
            i++;
        if (i == count) {
            text_list keys = {0};
            for (i = 0; i < count; i++)
                text_list_add(&keys, names[i]);
            return FAIL(error, TEXSIM_ERROR_INPUT, "unknown key '%.64s'; the keys here are %s", key,
                        keys.text);
        }
        if (values[i])
            return FAIL(error, TEXSIM_ERROR_INPUT, "'%s' is given twice; keep one", names[i]);
        values[i] = value;
    }
    return true;
}

static bool read_number(const json_t *value, const char *name, double *number, texsim_error *error)
{
    if (value && !json_is_number(value))
        return FAIL(error, TEXSIM_ERROR_INPUT, "'%s' must be a number, without quotes or a unit",
                    name);
    *number = json_number_value(value);
    return true;
}

static bool read_figures(json_t *const *values, texsim_device *device, texsim_error *error)
{
    for (profile_key key = 0; key < KEY_COUNT; key++) {
        figure f = figure_of(device, key);
        double number;
        if (values[key] && figure_exists(f) &&
            !(read_number(values[key], key_names[key], &number, error) &&
              figure_store(f, key_names[key], number, error)))
            return false;
    }
    return true;
}

static bool read_source(const json_t *value, texsim_device *device, texsim_error *error)
{
    for (texsim_read_source source = TEXSIM_READ_SOURCE_CACHE; source < COUNT_OF(read_sources);
         source++)
        if (json_is_string(value) &&
            text_equal_folded(json_string_value(value), read_sources[source]))
            device->reads_timed_on = source;
    return !value || device->reads_timed_on != TEXSIM_READ_SOURCE_UNKNOWN ||
           FAIL(error, TEXSIM_ERROR_INPUT, "'%s' must be \"cache\" or \"drive\"",
                key_names[KEY_READS_TIMED_ON]);
}

static bool read_decode_rates(json_t *object, texsim_device *device, texsim_error *error)
{
    if (object && !json_is_object(object))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "'%s' must have a rate for each codec, such as {\"kraken\": 1.5e9}",
                    key_names[KEY_DECODE_RATES]);
    const char *names[TEXSIM_CODEC_COUNT];
    json_t *rates[TEXSIM_CODEC_COUNT] = {0};
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        names[codec] = texsim_codec_name(codec);
    if (!take_members(object, names, TEXSIM_CODEC_COUNT, rates, error))
        return false;
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++) {
        double *rate = &device->decode_bytes_per_second[codec];
        if (!read_number(rates[codec], names[codec], rate, error))
            return false;
        if (rates[codec] && *rate == 0)
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "the rate for %s is 0; leave it out to use the assumed one", names[codec]);
    }
    return true;
}

static bool check_format(const json_t *root, texsim_error *error)
{
    if (!json_is_object(root))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "this is not a device profile; 'texsim calibrate' writes one");
    if (json_number_value(json_object_get(root, key_names[KEY_FORMAT])) > PROFILE_FORMAT)
        return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                    "the profile's format is newer than %d; upgrade texsim", PROFILE_FORMAT);
    return true;
}

static bool read_labels(json_t *const *values, const char *name, texsim_device *device,
                        texsim_error *error)
{
    if (json_number_value(values[KEY_FORMAT]) != PROFILE_FORMAT)
        return FAIL(error, TEXSIM_ERROR_INPUT, "'format' must be the number %d, without quotes",
                    PROFILE_FORMAT);
    if (values[KEY_NAME] && !json_is_string(values[KEY_NAME]))
        return FAIL(error, TEXSIM_ERROR_INPUT, "'name' must be text in quotes");
    if (values[KEY_CALIBRATED] && !json_is_boolean(values[KEY_CALIBRATED]))
        return FAIL(error, TEXSIM_ERROR_INPUT, "'calibrated' must be true or false");
    device->calibrated = json_is_true(values[KEY_CALIBRATED]);
    text_escape(device->name, sizeof device->name,
                values[KEY_NAME] ? json_string_value(values[KEY_NAME]) : name);
    return true;
}

static bool read_profile(json_t *root, const char *name, texsim_device *device, texsim_error *error)
{
    json_t *values[KEY_COUNT] = {0};
    if (!check_format(root, error) || !take_members(root, key_names, KEY_COUNT, values, error))
        return false;
    for (profile_key key = 0; key < KEY_FIRST_OPTIONAL; key++)
        if (!values[key])
            return FAIL(error, TEXSIM_ERROR_INPUT, "the profile lacks '%s'; add it",
                        key_names[key]);
    return read_labels(values, name, device, error) && read_figures(values, device, error) &&
           read_source(values[KEY_READS_TIMED_ON], device, error) &&
           read_decode_rates(values[KEY_DECODE_RATES], device, error);
}

bool device_parse_profile(byte_span text, const char *name, texsim_device *device,
                          texsim_error *error)
{
    json_t *root = json_parse(text, error);
    texsim_device parsed = {0};
    bool ok = root && read_profile(root, name, &parsed, error);
    json_decref(root);
    if (!ok)
        return false;
    if (!texsim_device_check(&parsed, error)) {
        error->code = TEXSIM_ERROR_INPUT;
        return false;
    }
    *device = parsed;
    return true;
}

/* NULL if an allocation fails. JSON has no infinity, so such a rate is left to be assumed. */
static json_t *decode_rates_json(const texsim_device *device)
{
    json_t *rates = json_object();
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++) {
        double rate = device->decode_bytes_per_second[codec];
        if (rate > 0 && isfinite(rate))
            rates = json_with(rates, texsim_codec_name(codec), json_quantity(rate));
    }
    return rates;
}

static json_t *profile_json(const texsim_device *device)
{
    double copy_rate = isfinite(device->copy_bytes_per_second) ? device->copy_bytes_per_second : 0;
    /* clang-format off */
    return json_pack("{si so sb so so si si so so}",
        key_names[KEY_FORMAT], PROFILE_FORMAT,
        key_names[KEY_NAME], json_user_text(device->name),
        key_names[KEY_CALIBRATED], device->calibrated,
        key_names[KEY_ACCESS_LATENCY], json_quantity(device->access_latency),
        key_names[KEY_READ_RATE], json_quantity(device->read_bytes_per_second),
        key_names[KEY_READS_AT_ONCE], (int)device_reads_at_once(device),
        key_names[KEY_WORKERS], (int)device->workers,
        key_names[KEY_DECODE_RATES], decode_rates_json(device),
        key_names[KEY_COPY_RATE], json_quantity(copy_rate));
    /* clang-format on */
}

json_t *device_with_optional_keys(json_t *object, const texsim_device *device)
{
    texsim_device copy = *device;
    for (profile_key key = KEY_FIRST_SPARSE; key < KEY_COUNT; key++) {
        figure f = figure_of(&copy, key);
        double value = figure_exists(f) ? figure_value(f) : 0;
        if (value > 0 && isfinite(value))
            object = json_with(object, key_names[key], json_quantity(value));
    }
    if (device->reads_timed_on != TEXSIM_READ_SOURCE_UNKNOWN)
        object = json_with(object, key_names[KEY_READS_TIMED_ON],
                           json_string(read_sources[device->reads_timed_on]));
    return object;
}

bool texsim_device_save(const texsim_device *device, const char *path, texsim_error *error)
{
    if (!texsim_device_check(device, error))
        return false;
    if (!path)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the profile's path is NULL");
    if (device->instant || !isfinite(device->read_bytes_per_second))
        return FAIL(error, TEXSIM_ERROR_USAGE, "a device that reads in no time has no profile");
    char *text = json_take_text(device_with_optional_keys(profile_json(device), device), error);
    bool ok = text && output_put(path, span_of_text(text), error);
    free(text);
    return ok;
}

/* `name` has underscores. */
static bool find_figure(texsim_device *device, const char *name, figure *found, texsim_error *error)
{
    text_list known = {0};
    for (profile_key key = 0; key < KEY_COUNT; key++) {
        *found = figure_of(device, key);
        if (!figure_exists(*found))
            continue;
        if (text_equal_folded(name, key_names[key]))
            return true;
        text_list_add(&known, key_names[key]);
    }
    for (texsim_codec codec = TEXSIM_CODEC_NONE + 1; codec < TEXSIM_CODEC_COUNT; codec++) {
        char key[64];
        snprintf(key, sizeof key, "%s.%s", key_names[KEY_DECODE_RATES], texsim_codec_name(codec));
        *found = (figure){.rate = &device->decode_bytes_per_second[codec]};
        if (text_equal_folded(name, key))
            return true;
        text_list_add(&known, key);
    }
    return FAIL(error, TEXSIM_ERROR_USAGE, "a device has no key '%s'; the keys are %s", name,
                known.text);
}

/* "5e8", "500MB" or "500MB/s". */
static bool parse_rate(const char *text, double *rate)
{
    char amount[64];
    int size = snprintf(amount, sizeof amount, "%s", text);
    if (size >= (int)sizeof amount)
        return false;
    if (text_ends_with_folded(amount, "/s"))
        amount[size - 2] = '\0';
    uint64_t bytes;
    if (number_parse(amount, rate))
        return true;
    if (!number_parse_bytes(amount, &bytes))
        return false;
    *rate = (double)bytes;
    return true;
}

static bool set_figure(figure f, const char *name, const char *text, texsim_error *error)
{
    bool is_none = text_equal_folded(text, "none");
    if (is_none && f.count) {
        *f.count = 0;
        return true;
    }
    double value = 0;
    /* A rate of 0 would read as "no limit", which is the opposite of what it says. */
    if (!is_none && f.rate && !(parse_rate(text, &value) && value > 0))
        return FAIL(error, TEXSIM_ERROR_USAGE, "'%s' cannot be '%s'; give a rate such as 500MB",
                    name, text);
    if (!is_none && !f.rate && !number_parse(text, &value))
        return FAIL(error, TEXSIM_ERROR_USAGE, "'%s' cannot be '%s'; give a number%s", name, text,
                    f.seconds ? " of seconds" : "");
    return figure_store(f, name, value, error);
}

bool texsim_device_set(texsim_device *device, const char *key, const char *value,
                       texsim_error *error)
{
    if (!device || !key || !value)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "texsim_device_set needs a device, a key and a value");
    char name[64];
    snprintf(name, sizeof name, "%s", key);
    for (char *dash = strchr(name, '-'); dash; dash = strchr(dash, '-'))
        *dash = '_';
    texsim_device changed = *device;
    figure f;
    if (!find_figure(&changed, name, &f, error))
        return false;
    if (device->instant)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "the instant device has no %s; choose another --device", name);
    bool ok = set_figure(f, name, value, error);
    /* Another key may yet change, so only each figure's own range is checked here. */
    texsim_device alone = changed;
    alone.reads_at_once = 1;
    if (!ok || !texsim_device_check(&alone, error)) {
        error->code = TEXSIM_ERROR_USAGE;
        return false;
    }
    changed.calibrated = false;
    size_t used = strlen(changed.name);
    if (!text_ends_with_folded(changed.name, CHANGED) &&
        used + sizeof CHANGED <= sizeof changed.name)
        memcpy(changed.name + used, CHANGED, sizeof CHANGED);
    *device = changed;
    return true;
}
