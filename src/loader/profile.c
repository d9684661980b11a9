/* A device as a JSON profile. */
#include "loader/device.h"

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "io/json.h"
#include "io/output.h"

#include <math.h>
#include <stdlib.h>

#define PROFILE_FORMAT 1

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
};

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

static bool read_whole(const json_t *value, const char *name, uint32_t *whole, texsim_error *error)
{
    double number;
    if (!read_number(value, name, &number, error))
        return false;
    if (value && (number < 1 || number != floor(number)))
        return FAIL(error, TEXSIM_ERROR_INPUT, "'%s' must be a whole number, 1 or more", name);
    *whole = (uint32_t)fmin(number, UINT32_MAX);
    return true;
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
#define MEMBER(key) values[key], key_names[key]
    return read_labels(values, name, device, error) &&
           read_number(MEMBER(KEY_ACCESS_LATENCY), &device->access_latency, error) &&
           read_number(MEMBER(KEY_READ_RATE), &device->read_bytes_per_second, error) &&
           read_number(MEMBER(KEY_COPY_RATE), &device->copy_bytes_per_second, error) &&
           read_whole(MEMBER(KEY_WORKERS), &device->workers, error) &&
           read_whole(MEMBER(KEY_READS_AT_ONCE), &device->reads_at_once, error) &&
           read_decode_rates(values[KEY_DECODE_RATES], device, error);
#undef MEMBER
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
        key_names[KEY_READS_AT_ONCE], (int)MAX(device->reads_at_once, 1),
        key_names[KEY_WORKERS], (int)device->workers,
        key_names[KEY_DECODE_RATES], decode_rates_json(device),
        key_names[KEY_COPY_RATE], json_quantity(copy_rate));
    /* clang-format on */
}

bool texsim_device_save(const texsim_device *device, const char *path, texsim_error *error)
{
    if (!texsim_device_check(device, error))
        return false;
    if (!path)
        return FAIL(error, TEXSIM_ERROR_USAGE, "the profile's path is NULL");
    if (device->instant || !isfinite(device->read_bytes_per_second))
        return FAIL(error, TEXSIM_ERROR_USAGE, "a device that reads in no time has no profile");
    char *text = json_take_text(profile_json(device), error);
    bool ok = text && output_put(path, span_of_text(text), error);
    free(text);
    return ok;
}
