/* The sizes of a scene's textures. */
#ifndef SCENE_TEXTURES_H
#define SCENE_TEXTURES_H

#include "texsim/scene.h"
#include "texture/pixels.h"

/* The pixel format of that name, in any letter case; PIXEL_FORMAT_COUNT if there is none. */
pixel_format texture_format_named(const char *name);

/* The mips of a form from `first` on, which is below its count. */
texsim_texture_form texture_form_from_mip(texsim_texture_form form, uint32_t first);
/* The first mip with neither side above these; the last if all are larger. */
uint32_t texture_form_first_within(texsim_texture_form form, uint32_t width, uint32_t height);
/* The pixel bytes of all its mips. */
uint64_t texture_form_bytes(texsim_texture_form form);

/* The shape that a slot draws at a level. An asset with one form has only the full shape. */
texsim_texture_form texture_drawn_at(const texsim_scene *scene, const texsim_texture *texture,
                                     texsim_level level);

#endif
