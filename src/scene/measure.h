/* Filling the cells that an asset table leaves empty, from the headers of its files. */
#ifndef SCENE_MEASURE_H
#define SCENE_MEASURE_H

#include "texsim/scene.h"

/* What stands for an empty cell. An empty `low_width` is 0. */
#define MEASURE_UNKNOWN_BYTES UINT64_MAX
#define MEASURE_UNKNOWN_CODEC TEXSIM_CODEC_COUNT

/* Takes assets as their rows give them, before a lone full form is moved to the low place, and
 * leaves nothing unknown: without a file, stored equals bytes and the codec is none. Only files
 * with something to tell are opened.
 *
 * A file that cannot be read is a warning, and its form keeps what the row gave, or 0 bytes. A full
 * form that only its low form's header describes is removed if that header cannot be read.
 * `*unmeasured` becomes the number of forms that name a file and whose size could not be had. */
bool measure_assets(const char *game, const char *root, texsim_asset *assets, size_t count,
                    const texsim_monitor *monitor, uint64_t *unmeasured, texsim_error *error);

#endif
