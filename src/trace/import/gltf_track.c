/* The three interpolations of glTF. */
#include "trace/import/gltf_rig.h"

#include "base/array.h"
#include "base/error.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define LIMIT_GLTF_NUMBERS 32000000 /* in all the tracks of one camera */

/* A cubic key's three values. */
enum { IN_TANGENT, VALUE, OUT_TANGENT, CUBIC_PARTS };

/* The cosine above which two rotations are too close to divide by the sine between them. */
#define NEARLY_PARALLEL 0.999999

static bool read_interpolation(gltf_track *track, const json_t *sampler, texsim_error *error)
{
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    const char *name = json_string_value(json_object_get(sampler, "interpolation"));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        track->interpolation = (gltf_interpolation)i;
        if (!name || strcmp(name, names[i]) == 0)
            return true;
    }
    return FAIL(error, TEXSIM_ERROR_UNSUPPORTED,
                "interpolation \"%.40s\" is not LINEAR, STEP or CUBICSPLINE", name);
}

static size_t values_per_key(const gltf_track *track)
{
    return track->interpolation == GLTF_CUBICSPLINE ? CUBIC_PARTS : 1;
}

/* The numbers last until the file is closed. */
static bool read_keys(gltf_file *gltf, const json_t *index, size_t width, size_t *numbers_read,
                      const double **keys, size_t *count, texsim_error *error)
{
    gltf_accessor accessor;
    if (!gltf_find_accessor(gltf, index, width, &accessor, error))
        return false;
    if (accessor.count == 0 || (accessor.component != GLTF_F32 && !accessor.normalized))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "an accessor is empty or of the wrong type" GLTF_EXPORT_AGAIN);
    if (accessor.count > (LIMIT_GLTF_NUMBERS - *numbers_read) / width)
        return FAIL(error, TEXSIM_ERROR_LIMIT,
                    "the animation is past the limit of %d numbers; export it with fewer keys",
                    LIMIT_GLTF_NUMBERS);
    *numbers_read += accessor.count * width;
    if (!gltf_load_accessor(gltf, &accessor, error))
        return false;
    double *numbers = arena_new(&gltf->memory, accessor.count * width, sizeof *numbers, error);
    if (!numbers)
        return false;
    for (size_t i = 0; i < accessor.count; i++)
        gltf_element(&accessor, i, numbers + i * width);
    for (size_t i = 0; i < accessor.count * width; i++)
        if (!isfinite(numbers[i]))
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "a key of the animation is not finite" GLTF_EXPORT_AGAIN);
    *keys = numbers;
    *count = accessor.count;
    return true;
}

bool gltf_track_read(gltf_track *track, gltf_file *gltf, const json_t *sampler,
                     size_t *numbers_read, texsim_error *error)
{
    assert(track->width >= 1 && track->width <= QUATERNION_WIDTH);
    size_t value_count;
    if (!read_interpolation(track, sampler, error) ||
        !read_keys(gltf, json_object_get(sampler, "input"), 1, numbers_read, &track->times,
                   &track->key_count, error) ||
        !read_keys(gltf, json_object_get(sampler, "output"), track->width, numbers_read,
                   &track->values, &value_count, error))
        return false;
    if (value_count != track->key_count * values_per_key(track))
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "a sampler has %zu times but %zu values; export the file again",
                    track->key_count, value_count);
    for (size_t key = 1; key < track->key_count; key++)
        if (track->times[key] < track->times[key - 1])
            return FAIL(error, TEXSIM_ERROR_INPUT,
                        "time goes back at key %zu of a sampler; export the file again", key);
    return true;
}

static gltf_value key_part(const gltf_track *track, size_t key, size_t part)
{
    size_t index = track->interpolation == GLTF_CUBICSPLINE ? key * CUBIC_PARTS + part : key;
    gltf_value value = {{0}};
    memcpy(value.at, track->values + index * track->width, track->width * sizeof(double));
    return value;
}

static gltf_value blend(gltf_value a, double of_a, gltf_value b, double of_b)
{
    for (size_t i = 0; i < QUATERNION_WIDTH; i++)
        a.at[i] = a.at[i] * of_a + b.at[i] * of_b;
    return a;
}

/* Along the shorter arc. */
static gltf_value turn_between(gltf_value a, gltf_value b, double share)
{
    double cosine = 0;
    for (size_t i = 0; i < QUATERNION_WIDTH; i++)
        cosine += a.at[i] * b.at[i];
    double side = cosine < 0 ? -1 : 1;
    if (fabs(cosine) > NEARLY_PARALLEL)
        return blend(a, 1 - share, b, side * share);
    double angle = acos(fabs(cosine));
    return blend(a, sin((1 - share) * angle) / sin(angle), b,
                 side * sin(share * angle) / sin(angle));
}

/* Hermite's curve, with tangents in units a second. */
static gltf_value curve_between(const gltf_track *track, size_t key, double t, double seconds)
{
    double rest = 1 - t;
    gltf_value ends = blend(key_part(track, key, VALUE), rest * rest * (1 + 2 * t),
                            key_part(track, key + 1, VALUE), t * t * (1 + 2 * rest));
    gltf_value tangents = blend(key_part(track, key, OUT_TANGENT), t * rest * rest,
                                key_part(track, key + 1, IN_TANGENT), -t * t * rest);
    return blend(ends, 1, tangents, seconds);
}

static size_t keys_passed(const gltf_track *track, double time, bool before)
{
    size_t low = 0;
    for (size_t high = track->key_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (before ? track->times[middle] < time : track->times[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gltf_value gltf_track_value(const gltf_track *track, double time, bool before)
{
    if (track->key_count == 0)
        return track->rest;
    size_t passed = keys_passed(track, time, before);
    size_t key = passed ? passed - 1 : 0;
    gltf_value from = key_part(track, key, VALUE);
    if (passed == 0 || passed == track->key_count || track->interpolation == GLTF_STEP)
        return from;
    double seconds = track->times[key + 1] - track->times[key];
    double share = (time - track->times[key]) / seconds;
    if (track->interpolation == GLTF_CUBICSPLINE)
        return curve_between(track, key, share, seconds);
    gltf_value to = key_part(track, key + 1, VALUE);
    return track->width == QUATERNION_WIDTH ? turn_between(from, to, share)
                                            : blend(from, 1 - share, to, share);
}
