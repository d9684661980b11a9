/* The demo's Sunset Overdrive world: the city, and a run through it. */
#include "base/arena.h"
#include "base/array.h"
#include "commands/demo/worlds.h"
#include "games/sunset_overdrive/demo/steps.h"
#include "texsim/trace.h"

#define FIELD_OF_VIEW 60.0

typedef struct waypoint {
    double time;
    texsim_vec3 position;
    bool has_event;
    texsim_event_kind event;
} waypoint;

/* Along the streets and the wires above them at 12 to 20 m/s, with one fast travel. */
static const waypoint route[] = {
    {.time = 0, {-300, 2, 42}},
    {.time = 8, {-204, 2, 42}},
    {.time = 16, {-48, 9, 42}},
    {.time = 21, {-48, 14, -42}},
    {.time = 29, {96, 14, -42}},
    {.time = 35, {96, 6, -126}},
    {.time = 39, {144, 2, -126}},
    {.time = 45, {144, 2, -210}},
    {46, {144, 2, -210}, true, TEXSIM_EVENT_LOAD_BEGIN},
    {49, {-144, 2, 210}, true, TEXSIM_EVENT_LOAD_END},
    {.time = 51, {-144, 2, 210}},
    {.time = 66, {144, 9, 210}},
    {.time = 71, {144, 9, 126}},
    {.time = 78, {264, 2, 126}},
};

static bool write_trace(const char *path, texsim_error *error)
{
    texsim_trace *trace = texsim_trace_create(error);
    bool ok = trace != NULL;
    for (size_t i = 0; ok && i < COUNT_OF(route); i++)
        ok = texsim_trace_add_row(trace, route[i].time,
                                  (texsim_camera){route[i].position, FIELD_OF_VIEW}, error) &&
             (!route[i].has_event || texsim_trace_add_event(trace, route[i].event, 0, error));
    ok = ok && texsim_trace_save(trace, path, error);
    texsim_trace_free(trace);
    return ok;
}

static bool write_scene(const char *directory, const char *install, city_forms *forms,
                        texsim_error *error)
{
    texsim_scene *scene = texsim_scene_create("sunset-overdrive", install, error);
    bool ok =
        scene && city_fill_scene(scene, forms, error) && texsim_scene_save(scene, directory, error);
    texsim_scene_free(scene);
    return ok;
}

bool demo_write_sunset_overdrive(const char *directory, const texsim_monitor *monitor,
                                 texsim_error *error)
{
    arena paths = {0};
    const char *install = arena_printf(&paths, error, "%s/install", directory);
    const char *scene = arena_printf(&paths, error, "%s/scene", directory);
    const char *trace = arena_printf(&paths, error, "%s/trace.csv", directory);
    city_forms forms[CITY_TEXTURES];
    bool ok = install && scene && trace && city_write_install(install, forms, monitor, error) &&
              write_scene(scene, install, forms, error) && write_trace(trace, error);
    arena_free(&paths);
    return ok;
}
