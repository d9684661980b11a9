/* Feeding a table's instances to a scene. Half of the work on a long table is checking and storing
 * its rows, so that is done on the pool while the next rows are read. */
#ifndef SCENE_INSTANCE_FEED_H
#define SCENE_INSTANCE_FEED_H

#include "texsim/scene.h"

enum { INSTANCE_FEED_BATCH = 8192 };

typedef struct instance_feed instance_feed;

/* Until the feed is closed, the caller may only find the scene's models and draw parameters. */
instance_feed *instance_feed_open(texsim_scene *scene, const char *path, texsim_error *error);

/* Copies the instance. A failure may be that of an earlier one, and names its line. */
bool instance_feed_add(instance_feed *feed, const texsim_instance *instance, double span_scale,
                       uint64_t line, texsim_error *error);

/* Stores what is left and frees the feed. It writes `error` only for a failure of its own. */
bool instance_feed_close(instance_feed *feed, texsim_error *error);

#endif
