/* One scene under several streaming policies. */
#ifndef TEXSIM_REPACKAGE_H
#define TEXSIM_REPACKAGE_H

#include "texsim/options.h"

TEXSIM_BEGIN

/* The scene to replay under these options, with its textures packaged as the rule of the option
 * `policy` needs. It is a plain copy if that rule is the scene's own and needs no change.
 *
 * A scene without texture sizes is refused under another rule. The result borrows the instances of
 * `scene`, which must outlive it and not change. Free it with texsim_scene_free. */
TEXSIM_API texsim_scene *texsim_scene_repackage(const texsim_scene *scene,
                                                const texsim_options *options, texsim_error *error);

TEXSIM_END
#endif
