/* The formulas of sharpness (assumed): how much of a texture the screen could show. */
#ifndef ENGINE_SHARPNESS_H
#define ENGINE_SHARPNESS_H

#include "base/geometry.h"
#include "texsim/scene.h"

/* A change of so many mips can be seen. The margin keeps a change of exactly half a mip in. */
#define SHARPNESS_VISIBLE_MIPS (0.5 - 1e-9)

/* The metres that the screen covers from top to bottom at d = 1. */
static inline double sharpness_view_height(void)
{
    return 2 * tan(TEXSIM_REFERENCE_FOV / 2 * RADIANS_PER_DEGREE);
}

/* Pixels on the screen for each metre at d. Nothing counts as nearer than 1 m. */
static inline double sharpness_pixels(double screen_height, double d)
{
    return screen_height / (sharpness_view_height() * MAX(d, 1));
}

/* The d below which a texture of that size is magnified, when one repeat covers `span` metres. */
static inline double sharpness_magnified_within(double screen_height, double span, double size)
{
    return screen_height * span / (sharpness_view_height() * size);
}

/* In texels: the side of a square of the same area. */
static inline double sharpness_size(texsim_texture_form form)
{
    return sqrt((double)form.width * form.height);
}

/* The longest side, which is the span of a slot that states none. */
static inline double sharpness_box_side(const texsim_box *box)
{
    texsim_vec3 sides = vec3_subtract(box->max, box->min);
    return MAX(MAX(sides.x, sides.y), sides.z);
}

/* The product of the two longest sides, by which an instance is weighted. */
static inline double sharpness_box_area(const texsim_box *box)
{
    texsim_vec3 sides = vec3_subtract(box->max, box->min);
    return MAX(MAX(sides.x * sides.y, sides.y * sides.z), sides.x * sides.z);
}

/* The metres that one repeat of a slot's texture covers on an instance. */
static inline double sharpness_span(const texsim_scene *scene, uint32_t instance,
                                    const texsim_slot *slot)
{
    return slot->span > 0 ? slot->span * texsim_scene_span_scale(scene, instance)
                          : sharpness_box_side(&scene->instances[instance].box);
}

#endif
