/* Finding the camera of a glTF file, and what animates it. */
#include "trace/import/gltf_rig.h"

#include "base/error.h"
#include "base/geometry.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

#define NO_NODE GLTF_NONE
#define LABEL_SIZE 80
#define POINTER_SIZE 80

static const char *const properties[GLTF_NODE_TRACKS] = {"translation", "rotation", "scale"};

/* What is known of each node before a camera is chosen. */
typedef struct node_links {
    size_t parent;
    bool animated;
} node_links;

typedef struct rig_search {
    gltf_file *gltf;
    const camera_file *file;
    const json_t *nodes;
    node_links *links;
    /* From a property's JSON pointer, "/nodes/3/rotation", to the first sampler that drives it. */
    json_t *samplers;
    bool has_rival_clips;
    size_t numbers_read;
} rig_search;

static const json_t *get(const json_t *object, const char *key)
{
    return json_object_get(object, key);
}

static void link_parents(rig_search *search)
{
    size_t count = json_array_size(search->nodes);
    for (size_t i = 0; i < count; i++)
        search->links[i].parent = NO_NODE;
    for (size_t i = 0; i < count; i++) {
        const json_t *children = get(json_array_get(search->nodes, i), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            size_t child = gltf_index(json_array_get(children, k));
            if (child < count)
                search->links[child].parent = i;
        }
    }
}

/* A plain channel is filed under the pointer that KHR_animation_pointer would give it. */
static bool file_channel(rig_search *search, const json_t *animation, const json_t *channel,
                         texsim_error *error)
{
    const json_t *target = get(channel, "target");
    const char *property = json_string_value(get(target, "path"));
    const char *pointer =
        json_string_value(get(gltf_extension(target, "KHR_animation_pointer"), "pointer"));
    char plain[POINTER_SIZE];
    if (!pointer) {
        snprintf(plain, sizeof plain, "/nodes/%zu/%s", gltf_index(get(target, "node")),
                 property ? property : "");
        pointer = plain;
    }
    json_t *sampler =
        json_array_get(get(animation, "samplers"), gltf_index(get(channel, "sampler")));
    if (!sampler)
        return FAIL(error, TEXSIM_ERROR_INPUT, "a channel has no sampler; export the file again");
    json_t *earlier = json_object_get(search->samplers, pointer);
    if (!earlier && json_object_set_new_nocheck(search->samplers, pointer, earlier = json_array()))
        return FAIL_MEMORY(error);
    return json_array_append(earlier, sampler) == 0 || FAIL_MEMORY(error);
}

/* Blender saves each object's motion as an animation of its own, so all of them play together. */
static bool file_channels(rig_search *search, texsim_error *error)
{
    const json_t *animations = get(search->gltf->json, "animations");
    for (size_t i = 0; i < json_array_size(animations); i++) {
        const json_t *animation = json_array_get(animations, i);
        const json_t *channels = get(animation, "channels");
        for (size_t k = 0; k < json_array_size(channels); k++)
            if (!file_channel(search, animation, json_array_get(channels, k), error))
                return false;
    }
    return true;
}

static const json_t *samplers_of(const rig_search *search, const char *list, size_t index,
                                 const char *property)
{
    char pointer[POINTER_SIZE];
    snprintf(pointer, sizeof pointer, "/%s/%zu/%s", list, index, property);
    return get(search->samplers, pointer);
}

static const json_t *zoom_samplers(const rig_search *search, size_t node)
{
    size_t camera = gltf_index(get(json_array_get(search->nodes, node), "camera"));
    return samplers_of(search, "cameras", camera, "perspective/yfov");
}

static void mark_animated(rig_search *search)
{
    for (size_t node = 0; node < json_array_size(search->nodes); node++)
        for (size_t i = 0; i < GLTF_NODE_TRACKS; i++)
            search->links[node].animated |=
                samplers_of(search, "nodes", node, properties[i]) != NULL;
}

static bool is_animated(const rig_search *search, size_t node)
{
    if (zoom_samplers(search, node))
        return true;
    for (size_t depth = 0; node != NO_NODE && depth < LIMIT_GLTF_DEPTH; depth++) {
        if (search->links[node].animated)
            return true;
        node = search->links[node].parent;
    }
    return false;
}

static const json_t *camera_of(const rig_search *search, size_t node)
{
    return json_array_get(get(search->gltf->json, "cameras"),
                          gltf_index(get(json_array_get(search->nodes, node), "camera")));
}

static bool has_name(const rig_search *search, size_t node, const char *name)
{
    return text_equal_folded(name, gltf_name(json_array_get(search->nodes, node))) ||
           text_equal_folded(name, gltf_name(camera_of(search, node)));
}

/* The cameras of a file, against what the user asked for. Those that move are numbered from 1. */
typedef struct camera_census {
    size_t cameras, moving;
    size_t named, named_moving;   /* with the name that was asked for; all, if none was */
    size_t first_named, numbered; /* nodes that move; NO_NODE if there is none */
    text_list labels;
} camera_census;

static void add_label(const rig_search *search, size_t node, camera_census *census)
{
    const char *name = gltf_name(json_array_get(search->nodes, node));
    name = *name ? name : gltf_name(camera_of(search, node));
    char label[LABEL_SIZE];
    snprintf(label, sizeof label, *name ? "%zu \"%.40s\"" : "%zu%s", census->moving, name);
    text_list_add(&census->labels, label);
}

static camera_census count_cameras(const rig_search *search, const char *wanted)
{
    camera_census census = {.first_named = NO_NODE, .numbered = NO_NODE};
    int64_t number;
    if (!wanted || !number_parse_integer(wanted, &number))
        number = 0;
    for (size_t node = 0; node < json_array_size(search->nodes); node++) {
        if (!camera_of(search, node))
            continue;
        bool is_named = !wanted || has_name(search, node, wanted);
        census.cameras++;
        census.named += is_named;
        if (!is_animated(search, node))
            continue;
        if ((int64_t)++census.moving == number)
            census.numbered = node;
        if (is_named && census.named_moving++ == 0)
            census.first_named = node;
        add_label(search, node, &census);
    }
    return census;
}

/* A name wins over a number. */
static bool choose_camera(const rig_search *search, size_t *chosen, texsim_error *error)
{
    const char *wanted = search->file->options->camera;
    camera_census census = count_cameras(search, wanted);
    *chosen = census.named ? census.first_named : census.numbered;
    if (*chosen == NO_NODE && !census.named && census.moving)
        return FAIL(error, TEXSIM_ERROR_USAGE,
                    "no camera is named \"%s\" or has that number; those that move are %s", wanted,
                    census.labels.text);
    if (*chosen == NO_NODE)
        return FAIL(error, TEXSIM_ERROR_INPUT, "%s; export with cameras and animations turned on",
                    census.cameras ? "no animation moves the camera" : "the file has no camera");
    if (census.named_moving > 1)
        monitor_warn(search->file->monitor,
                     "%s: %zu cameras%s move, and the first is read; import trace --camera takes "
                     "the number or name of another: %s",
                     search->file->path, census.named_moving, wanted ? " of that name" : "",
                     census.labels.text);
    return true;
}

static bool read_keys(rig_search *search, const json_t *samplers, gltf_track *track,
                      texsim_error *error)
{
    search->has_rival_clips |= json_array_size(samplers) > 1;
    return !samplers || gltf_track_read(track, search->gltf, json_array_get(samplers, 0),
                                        &search->numbers_read, error);
}

static bool read_node(rig_search *search, size_t index, gltf_node *node, texsim_error *error)
{
    const json_t *json = json_array_get(search->nodes, index);
    *node = (gltf_node){.has_matrix = get(json, "matrix") && !search->links[index].animated,
                        .tracks = {[GLTF_TRANSLATION] = {.width = 3},
                                   [GLTF_ROTATION] = {.width = 4, .rest = {{0, 0, 0, 1}}},
                                   [GLTF_SCALE] = {.width = 3, .rest = {{1, 1, 1}}}}};
    for (size_t i = 0; i < GLTF_NODE_TRACKS; i++) {
        gltf_track *track = &node->tracks[i];
        if (!gltf_read_numbers(json, properties[i], track->rest.at, track->width, error) ||
            !read_keys(search, samplers_of(search, "nodes", index, properties[i]), track, error))
            return false;
    }
    return gltf_read_numbers(json, "matrix", node->matrix, MATRIX_SIZE, error);
}

static bool read_lens(rig_search *search, size_t node, gltf_track *fov, texsim_error *error)
{
    const json_t *camera = gltf_item(search->gltf, "cameras",
                                     get(json_array_get(search->nodes, node), "camera"), error);
    const json_t *angle = get(get(camera, "perspective"), "yfov");
    *fov = (gltf_track){.width = 1, .rest = {{TEXSIM_REFERENCE_FOV * RADIANS_PER_DEGREE}}};
    if (!json_is_number(angle))
        return search->file->options->fov_y > 0 ||
               FAIL(error, TEXSIM_ERROR_INPUT,
                    "the camera is not a perspective one, so it has no field of view; give --fov");
    fov->rest.at[0] = json_number_value(angle);
    return read_keys(search, zoom_samplers(search, node), fov, error);
}

static bool read_rig(rig_search *search, gltf_rig *rig, texsim_error *error)
{
    size_t camera = NO_NODE;
    if (!choose_camera(search, &camera, error) || !read_lens(search, camera, &rig->fov, error))
        return false;
    for (size_t node = camera; node != NO_NODE; node = search->links[node].parent) {
        if (rig->node_count == LIMIT_GLTF_DEPTH)
            return FAIL(
                error, TEXSIM_ERROR_LIMIT,
                "the camera's parents form a loop or are past the limit of %d; flatten them",
                LIMIT_GLTF_DEPTH);
        if (!read_node(search, node, &rig->nodes[rig->node_count++], error))
            return false;
    }
    if (search->has_rival_clips)
        monitor_warn(search->file->monitor,
                     "%s: several animations move the camera, and the first is read; to read "
                     "another, export it alone",
                     search->file->path);
    return true;
}

/* The search is ended whether or not it began. */
static bool begin_search(rig_search *search, texsim_error *error)
{
    search->nodes = get(search->gltf->json, "nodes");
    search->links = array_new(json_array_size(search->nodes), sizeof *search->links, error);
    search->samplers = json_object();
    if (!search->links || !search->samplers)
        return FAIL_MEMORY(error);
    link_parents(search);
    if (!file_channels(search, error))
        return false;
    mark_animated(search);
    return true;
}

static void end_search(rig_search *search)
{
    free(search->links);
    json_decref(search->samplers);
}

bool gltf_rig_read(gltf_rig *rig, gltf_file *gltf, const camera_file *file, texsim_error *error)
{
    rig_search search = {.gltf = gltf, .file = file};
    bool ok = begin_search(&search, error) && read_rig(&search, rig, error);
    end_search(&search);
    return ok;
}

bool gltf_count_moving_cameras(gltf_file *gltf, size_t *count, texsim_error *error)
{
    *count = 0;
    if (!get(gltf->json, "cameras"))
        return true;
    rig_search search = {.gltf = gltf};
    bool began = begin_search(&search, error);
    if (began)
        *count = count_cameras(&search, NULL).moving;
    end_search(&search);
    return began || error->code != TEXSIM_ERROR_MEMORY;
}
