/* Drawing frames in Elden Ring's buffer layout, and capturing each with RenderDoc. */
#ifndef RENDERDOC_RENDERER_H
#define RENDERDOC_RENDERER_H

#include "gpu.h"
#include "texsim/geometry.h"

#define RENDERER_SAMPLED 2
#define RENDERER_MOST_BATCHED 3

typedef enum render_pass {
    PASS_SHADOW,   /* one target, and the G-buffer's shader */
    PASS_GBUFFER,  /* the one that counts */
    PASS_VELOCITY, /* the G-buffer's targets, and another shader */
    PASS_COUNT
} render_pass;

typedef struct render_draw {
    render_pass pass;
    VkImageView sampled[RENDERER_SAMPLED]; /* a null one stands for a render target */
    VkImageView never_sampled;
    texsim_vec3 origins[RENDERER_MOST_BATCHED];
    uint32_t instances;
} render_draw;

typedef struct renderer renderer;

renderer *renderer_create(const gpu *g, const char *shader_directory);
void renderer_add(renderer *r, const render_draw *draw);
/* Draws and forgets what was added, and writes <stem>_capture.rdc. */
void renderer_capture(renderer *r, texsim_camera camera, const char *stem);

#endif
