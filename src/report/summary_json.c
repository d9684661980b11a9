/* A summary as JSON. */
#include "report/summary_json.h"

#include "base/array.h"
#include "base/error.h"
#include "base/geometry.h"
#include "base/number.h"
#include "io/json.h"
#include "loader/device.h"
#include "scene/incomplete.h"
#include "texsim/report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define KEY_SIZE 128

bool summary_lists_option(const texsim_option *option, const char *game)
{
    return option->modelled && (!option->game || strcmp(option->game, game) == 0);
}

bool summary_check_given(const texsim_summary *summary, const texsim_scene *scene,
                         texsim_error *error)
{
    return (summary && scene) ||
           FAIL(error, TEXSIM_ERROR_USAGE, "give a summary, and the scene that was replayed");
}

typedef struct key {
    char text[KEY_SIZE];
} key;

/* The first `length` bytes of a name, with underscores for its dashes. */
static key key_of(const char *name, size_t length)
{
    key k;
    (void)snprintf(k.text, sizeof k.text, "%.*s", (int)length, name);
    for (char *dash = strchr(k.text, '-'); dash; dash = strchr(dash, '-'))
        *dash = '_';
    return k;
}

static json_t *device_json(const texsim_device *device)
{
    json_t *rates = json_object();
    for (texsim_codec codec = 0; codec < TEXSIM_CODEC_COUNT; codec++)
        rates = json_with(rates, texsim_codec_name(codec),
                          json_quantity(device_decode_rate(device, codec)));
    json_t *json = json_pack("{sb}", "calibrated", device->calibrated);
    json = json_with(json, "access_latency", json_quantity(device->access_latency));
    json = json_with(json, "read_bytes_per_second", json_quantity(device->read_bytes_per_second));
    json = json_with(json, "reads_at_once", json_integer(device_reads_at_once(device)));
    json = json_with(json, "workers", json_integer(device->workers));
    json = json_with(json, "decode_bytes_per_second", rates);
    json = json_with(json, "copy_bytes_per_second", json_quantity(device->copy_bytes_per_second));
    return device_with_optional_keys(json, device);
}

static json_t *settings_json(const texsim_summary *summary, const texsim_scene *scene)
{
    const texsim_options *options = &summary->options;
    json_t *settings = json_object();
    for (size_t i = 0; i < texsim_option_count(); i++) {
        const texsim_option *option = texsim_option_at(i);
        if (!summary_lists_option(option, summary->game))
            continue;
        texsim_option_value value = texsim_options_get(options, i);
        settings = json_with(settings, key_of(option->name, strlen(option->name)).text,
                             isnan(value.number) ? json_user_text(value.text)
                                                 : json_quantity(value.number));
    }
    if (scene->draw_params_file)
        settings = json_with(settings, "draw_params", json_user_text(scene->draw_params_file));
    if (options->clock == TEXSIM_CLOCK_MODEL && !options->device.instant)
        settings = json_with(settings, "device_profile", device_json(&options->device));
    return settings;
}

json_t *assumed_json(const texsim_assumption *rules, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = json_appended(list, json_pack("{so so}", "name", json_user_text(rules[i].name),
                                             "text", json_user_text(rules[i].text)));
    return list;
}

json_t *notes_json(const char *const *notes, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = json_appended(list, json_user_text(notes[i]));
    return list;
}

json_t *incomplete_json(const texsim_incomplete *incomplete)
{
    json_t *counts = json_object();
    for (size_t i = 0; i < INCOMPLETE_COUNTS; i++)
        counts =
            json_with(counts, incomplete_counts[i].name, json_count(incomplete_get(incomplete, i)));
    return counts;
}

json_t *settle_json(const texsim_settle *settle)
{
    return json_pack("{ss so so so so}", "after", settle->after, "time",
                     json_quantity(settle->time), "seconds", json_quantity(settle->seconds),
                     "refused_forms", json_count(settle->refused_forms), "complete_seconds",
                     json_quantity(settle->complete_seconds));
}

static json_t *settles_json(const texsim_summary *summary)
{
    json_t *list = json_array();
    for (size_t i = 0; i < summary->settle_count; i++)
        list = json_appended(list, settle_json(&summary->settles[i]));
    return list;
}

json_t *point_json(texsim_vec3 p)
{
    return json_pack("[ooo]", json_quantity(p.x), json_quantity(p.y), json_quantity(p.z));
}

static json_t *pop_in_json(const texsim_pop_in *pop_in, const texsim_scene *scene)
{
    if (pop_in->instance == TEXSIM_NONE)
        return json_pack("{sn sn si sn}", "instance", "time", "seconds", 0, "position");
    const texsim_instance *instance = &scene->instances[pop_in->instance];
    return json_pack("{so so so so}", "instance", json_user_text(instance->name), "time",
                     json_quantity(pop_in->time), "seconds", json_quantity(pop_in->seconds),
                     "position", point_json(box_centre(&instance->box)));
}

static key first_step(const char *path)
{
    return key_of(path, strcspn(path, "."));
}

/* Puts `value`, which it takes over, at a dotted path, making objects and arrays on the way.
 * A figure whose path runs into one of another shape replaces it; an array grows by one. */
static bool set_at(json_t *parent, const char *path, json_t *value)
{
    key step = first_step(path);
    int64_t index = 0;
    bool in_array = json_is_array(parent) && number_parse_integer(step.text, &index);
    const char *dot = strchr(path, '.');
    json_t *child =
        in_array ? json_array_get(parent, (size_t)index) : json_object_get(parent, step.text);
    if (dot) {
        int64_t next_index;
        bool holds_array = number_parse_integer(first_step(dot + 1).text, &next_index);
        if (holds_array ? json_is_array(child) : json_is_object(child))
            return set_at(child, dot + 1, value);
        json_t *container = holds_array ? json_array() : json_object();
        if (!set_at(container, dot + 1, value)) {
            json_decref(container);
            return false;
        }
        value = container;
    }
    if (!in_array)
        return json_object_set_new(parent, step.text, value) == 0;
    return (child ? json_array_set_new(parent, (size_t)index, value)
                  : json_array_append_new(parent, value)) == 0;
}

static json_t *with_figures(json_t *root, const texsim_summary *summary)
{
    for (size_t i = 0; i < summary->figure_count; i++)
        if (!set_at(root, summary->figures[i].name, json_quantity(summary->figures[i].value))) {
            json_decref(root);
            return NULL;
        }
    return root;
}

json_t *summary_json(const texsim_summary *summary, const texsim_scene *scene, const char *command)
{
    json_t *root = json_pack("{si so so so so so}", "format", SUMMARY_FORMAT, "command",
                             json_user_text(command), "game", json_user_text(summary->game),
                             "settings", settings_json(summary, scene), "assumed",
                             assumed_json(summary->assumed, summary->assumed_count), "notes",
                             notes_json(summary->notes, summary->note_count));
    root = with_figures(root, summary);
    root = json_with(root, "worst_pop_in", pop_in_json(&summary->worst_pop_in, scene));
    root = json_with(root, "settles", settles_json(summary));
    if (summary->sharpness_unmeasured)
        root = json_with(json_with(root, "mips_short", json_null()), "mips_magnified", json_null());
    root = json_with(root, "sharpness_unmeasured", json_user_text(summary->sharpness_unmeasured));
    root = json_with(root, "memory_is_at_least",
                     json_boolean(texsim_incomplete_lowers_memory(&summary->incomplete)));
    root = json_with(root, "trace_hash",
                     json_user_text(*summary->trace_hash ? summary->trace_hash : NULL));
    return json_with(root, "digest", json_string(summary->digest));
}

char *texsim_summary_json(const texsim_summary *summary, const texsim_scene *scene,
                          const char *command, texsim_error *error)
{
    if (!summary_check_given(summary, scene, error))
        return NULL;
    return json_take_text(summary_json(summary, scene, command), error);
}
