/* Feeding a table's instances to a scene, a batch at a time. */
#include "scene/instance_feed.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "io/parallel.h"
#include "scene/builder.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct table_row {
    texsim_instance instance;
    double span_scale;
    uint32_t line;
} table_row;

typedef struct batch {
    ARRAY(table_row) rows;
    arena names;
} batch;

struct instance_feed {
    batch filling;
    background *storing; /* NULL, or it owns all that follows */
    bool has_failed;

    texsim_scene *scene;
    const char *path;
    batch full;
    ARRAY(uint32_t) lines; /* by instance */
};

instance_feed *instance_feed_open(texsim_scene *scene, const char *path, texsim_error *error)
{
    instance_feed *feed = array_new(1, sizeof *feed, error);
    if (feed)
        *feed = (instance_feed){.scene = scene, .path = path};
    return feed;
}

static bool index_names(const instance_feed *feed, texsim_error *error)
{
    uint32_t twins[2];
    if (scene_index_instances(feed->scene, twins, error))
        return true;
    if (error->code != TEXSIM_ERROR_INPUT || !feed->lines.items)
        return false;
    return FAIL_IN(error, TEXSIM_ERROR_INPUT, feed->path, feed->lines.items[twins[1]],
                   "instance \"%s\" is defined twice, first on line %" PRIu32
                   "; rename or remove one (letter case does not count)",
                   feed->scene->instances[twins[1]].name, feed->lines.items[twins[0]]);
}

static bool store_batch(void *context, texsim_error *error)
{
    instance_feed *feed = context;
    size_t count = feed->full.rows.count;
    if (!ARRAY_RESERVE(&feed->lines, feed->lines.count + count, error))
        return false;
    const table_row *rows = feed->full.rows.items;
    uint32_t *lines = feed->lines.items;
    size_t first = feed->lines.count;
    texsim_scene *scene = feed->scene;
    for (size_t i = 0; i < count; i++) {
        lines[first + i] = rows[i].line;
        if (!scene_append_instance(scene, &rows[i].instance, error) ||
            (rows[i].span_scale != 1 &&
             !texsim_scene_set_span_scale(scene, scene->instance_count - 1, rows[i].span_scale,
                                          error))) {
            error_name_file(error, feed->path);
            error->line = rows[i].line;
            return false;
        }
    }
    feed->lines.count += count;
    return true;
}

/* Once the last batch is stored, the one that was being filled takes its place. */
static bool turn_batches(instance_feed *feed, texsim_error *error)
{
    feed->has_failed |= !background_finish(feed->storing, error);
    feed->storing = NULL;
    batch stored = feed->full;
    arena_free(&stored.names);
    stored.rows.count = 0;
    feed->full = feed->filling;
    feed->filling = stored;
    return !feed->has_failed;
}

bool instance_feed_add(instance_feed *feed, const texsim_instance *instance, double span_scale,
                       uint64_t line, texsim_error *error)
{
    table_row row = {*instance, span_scale, (uint32_t)line};
    row.instance.name = arena_text(&feed->filling.names, instance->name, error);
    if (!row.instance.name || !ARRAY_PUSH(&feed->filling.rows, row, error))
        return false;
    if (feed->filling.rows.count < INSTANCE_FEED_BATCH)
        return true;
    if (turn_batches(feed, error))
        feed->storing = background_start(store_batch, feed, error);
    return feed->storing != NULL;
}

bool instance_feed_close(instance_feed *feed, texsim_error *error)
{
    bool ok = turn_batches(feed, error) && store_batch(feed, error);
    /* A name that is used twice comes before any row that could not be stored. */
    ok = index_names(feed, error) && ok;
    arena_free(&feed->full.names);
    free(feed->full.rows.items);
    free(feed->filling.rows.items);
    free(feed->lines.items);
    free(feed);
    return ok;
}
