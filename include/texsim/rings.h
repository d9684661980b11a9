/* Pictures of Forza Horizon's clipmap at one moment of a replay. */
#ifndef TEXSIM_RINGS_H
#define TEXSIM_RINGS_H

#include "texsim/policy.h"

TEXSIM_BEGIN

/* Holds the rings of one frame, from the replay until the report draws them. */
typedef struct texsim_rings texsim_rings;

/* The pictures show the first frame at or after `time` (seconds), or else the last frame. They
 * are ground.png, ground-128m.png and ground-32m.png, and with `each_ring` the much larger
 * ring-0.png to ring-6.png. A report that has the rings in its setup writes them. */
TEXSIM_API texsim_rings *texsim_rings_create(const texsim_trace *trace, double time, bool each_ring,
                                             texsim_error *error);
/* Call it after the replay and its report are freed. */
TEXSIM_API void texsim_rings_free(texsim_rings *rings);

/* Forza Horizon's own policy, which also takes the pictures. Give it to one replay, whose results
 * it does not change. The replay fails if the scene is another game's or has no files. */
TEXSIM_API const texsim_policy *texsim_rings_policy(texsim_rings *rings);

TEXSIM_END
#endif
