/* Just enough Vulkan to draw off screen. Any failure ends the program, and nothing is freed. */
#ifndef RENDERDOC_GPU_H
#define RENDERDOC_GPU_H

#include "texture/texture.h"

#include <vulkan/vulkan.h>

#define GPU_CHECK(call) ((call) == VK_SUCCESS ? (void)0 : gpu_fail(#call))
_Noreturn void gpu_fail(const char *what);

typedef struct gpu {
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandBuffer commands;
} gpu;

typedef struct gpu_buffer {
    VkBuffer handle;
    uint8_t *bytes; /* mapped, and at first zero */
} gpu_buffer;

gpu gpu_create(void);

/* Between these, commands are recorded; the second runs them and waits. */
void gpu_begin(const gpu *g);
void gpu_finish(const gpu *g);

gpu_buffer gpu_create_buffer(const gpu *g, size_t size, VkBufferUsageFlags usage);
VkShaderModule gpu_load_shader(const gpu *g, const char *directory, const char *name);

/* Both leave the image in the general layout. */
VkImageView gpu_create_target(const gpu *g, VkFormat format, uint32_t side);
VkImageView gpu_upload_texture(const gpu *g, const texture_info *texture);

#endif
