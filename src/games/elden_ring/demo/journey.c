/* A run through the village, a ride to the ruins, a map load, and a walk into the castle. */
#include "games/elden_ring/demo/journey.h"

#include "games/elden_ring/demo/land.h"
#include "texsim/trace.h"

#define ROWS_PER_SECOND 2
#define EYE_HEIGHT 2.0
#define USUAL TEXSIM_REFERENCE_FOV
#define TELESCOPE 15.0

typedef struct waypoint {
    int second;
    double east, north, fov;
} waypoint;

static const waypoint before_the_load[] = {
    {0, 40, 40, USUAL},    {10, 84, 78, USUAL},   {18, 112, 104, USUAL}, {22, 114, 106, USUAL},
    {30, 156, 112, USUAL}, {36, 205, 118, USUAL}, {44, 296, 84, USUAL},  {53, 388, 122, USUAL},
    {58, 400, 130, USUAL}, {62, 400, 130, USUAL}};

static const waypoint after_the_load[] = {
    {68, 384, 262, USUAL},      {73, 384, 262, USUAL},  {84, 384, 318, USUAL},
    {94, 384, 366, USUAL},      {97, 384, 368, USUAL},  {99, 384, 368, TELESCOPE},
    {103, 384, 368, TELESCOPE}, {105, 384, 368, USUAL}, {114, 430, 362, USUAL},
    {124, 436, 420, USUAL},     {130, 410, 436, USUAL}};

static bool add_row(texsim_trace *trace, const waypoint *from, const waypoint *to, double share,
                    texsim_error *error)
{
    texsim_camera camera = {demo_land_ground(from->east + (to->east - from->east) * share,
                                             from->north + (to->north - from->north) * share),
                            from->fov + (to->fov - from->fov) * share};
    camera.position.y += EYE_HEIGHT;
    double time = from->second + (to->second - from->second) * share;
    return texsim_trace_add_row(trace, time, camera, error);
}

/* Adds the rows after the first waypoint's own. */
static bool follow(texsim_trace *trace, const waypoint *points, size_t count, texsim_error *error)
{
    for (size_t i = 1; i < count; i++) {
        int rows = (points[i].second - points[i - 1].second) * ROWS_PER_SECOND;
        for (int row = 1; row <= rows; row++)
            if (!add_row(trace, &points[i - 1], &points[i], (double)row / rows, error))
                return false;
    }
    return true;
}

bool demo_save_elden_ring_journey(const char *path, texsim_error *error)
{
    texsim_trace *trace = texsim_trace_create(error);
    bool ok = trace && add_row(trace, before_the_load, before_the_load, 0, error) &&
              follow(trace, before_the_load, COUNT_OF(before_the_load), error) &&
              texsim_trace_add_event(trace, TEXSIM_EVENT_LOAD_BEGIN, 0, error) &&
              add_row(trace, after_the_load, after_the_load, 0, error) &&
              texsim_trace_add_event(trace, TEXSIM_EVENT_LOAD_END, 0, error) &&
              follow(trace, after_the_load, COUNT_OF(after_the_load), error) &&
              texsim_trace_save(trace, path, error);
    texsim_trace_free(trace);
    return ok;
}
