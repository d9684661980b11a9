/* A Vulkan device, its memory, and images. */
#include "gpu.h"

#include "base/array.h"
#include "base/limits.h"
#include "io/file.h"
#include "io/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void gpu_fail(const char *what)
{
    (void)fprintf(stderr, "failed: %s\n", what);
    exit(EXIT_FAILURE);
}

static VkPhysicalDevice first_physical_device(void)
{
    VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application};
    VkInstance instance;
    GPU_CHECK(vkCreateInstance(&info, NULL, &instance));
    uint32_t count = 1;
    VkPhysicalDevice physical;
    if (vkEnumeratePhysicalDevices(instance, &count, &physical) < 0 || count == 0)
        gpu_fail("finding a device");
    return physical;
}

gpu gpu_create(void)
{
    gpu g = {.physical = first_physical_device()};
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkPhysicalDeviceDynamicRenderingFeatures dynamic = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES, .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceFeatures features = {.robustBufferAccess = VK_TRUE,
                                         .textureCompressionBC = VK_TRUE};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &dynamic,
                                 .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
                                 .pEnabledFeatures = &features};
    GPU_CHECK(vkCreateDevice(g.physical, &device, NULL, &g.device));
    vkGetDeviceQueue(g.device, 0, 0, &g.queue);

    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandBufferCount = 1};
    GPU_CHECK(vkCreateCommandPool(g.device, &pool, NULL, &commands.commandPool));
    GPU_CHECK(vkAllocateCommandBuffers(g.device, &commands, &g.commands));
    return g;
}

void gpu_begin(const gpu *g)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    GPU_CHECK(vkBeginCommandBuffer(g->commands, &info));
}

void gpu_finish(const gpu *g)
{
    VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                         .pCommandBuffers = &g->commands};
    GPU_CHECK(vkEndCommandBuffer(g->commands));
    GPU_CHECK(vkQueueSubmit(g->queue, 1, &info, VK_NULL_HANDLE));
    GPU_CHECK(vkQueueWaitIdle(g->queue));
}

/* lavapipe has one type of memory, which the host can see. */
static VkDeviceMemory allocate(const gpu *g, VkMemoryRequirements needs)
{
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size};
    VkDeviceMemory memory;
    GPU_CHECK(vkAllocateMemory(g->device, &info, NULL, &memory));
    return memory;
}

gpu_buffer gpu_create_buffer(const gpu *g, size_t size, VkBufferUsageFlags usage)
{
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VkBuffer handle;
    GPU_CHECK(vkCreateBuffer(g->device, &info, NULL, &handle));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(g->device, handle, &needs);
    VkDeviceMemory memory = allocate(g, needs);
    void *bytes;
    GPU_CHECK(vkBindBufferMemory(g->device, handle, memory, 0));
    GPU_CHECK(vkMapMemory(g->device, memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    return (gpu_buffer){handle, memset(bytes, 0, size)};
}

VkShaderModule gpu_load_shader(const gpu *g, const char *directory, const char *name)
{
    texsim_error error;
    buffer code = {0};
    char *path = path_join(directory, name, &error);
    if (!path || !file_read(path, MIB, &code, &error))
        gpu_fail(error.message);
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code.size, .pCode = (const void *)code.data};
    VkShaderModule shader;
    GPU_CHECK(vkCreateShaderModule(g->device, &info, NULL, &shader));
    buffer_free(&code);
    free(path);
    return shader;
}

/* Records the change of layout. */
static VkImage create_image(const gpu *g, VkImageCreateInfo info, VkImageView *view)
{
    info.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO;
    info.imageType = VK_IMAGE_TYPE_2D;
    info.arrayLayers = 1;
    info.samples = VK_SAMPLE_COUNT_1_BIT;
    VkImage handle;
    GPU_CHECK(vkCreateImage(g->device, &info, NULL, &handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(g->device, handle, &needs);
    GPU_CHECK(vkBindImageMemory(g->device, handle, allocate(g, needs), 0));

    VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, info.mipLevels, 0, 1};
    VkImageViewCreateInfo view_info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = handle,
                                       .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = info.format,
                                       .subresourceRange = all};
    GPU_CHECK(vkCreateImageView(g->device, &view_info, NULL, view));
    VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = handle,
                                    .subresourceRange = all};
    vkCmdPipelineBarrier(g->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    return handle;
}

VkImageView gpu_create_target(const gpu *g, VkFormat format, uint32_t side)
{
    VkImageCreateInfo info = {.format = format,
                              .extent = {side, side, 1},
                              .mipLevels = 1,
                              .usage =
                                  VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    VkImageView view;
    gpu_begin(g);
    (void)create_image(g, info, &view);
    gpu_finish(g);
    return view;
}

static VkFormat format_of(const texture_info *texture)
{
    switch (texture->format) {
    case PIXEL_BC1:
        return texture->srgb ? VK_FORMAT_BC1_RGBA_SRGB_BLOCK : VK_FORMAT_BC1_RGBA_UNORM_BLOCK;
    case PIXEL_BC3:
        return texture->srgb ? VK_FORMAT_BC3_SRGB_BLOCK : VK_FORMAT_BC3_UNORM_BLOCK;
    case PIXEL_BC4:
        return VK_FORMAT_BC4_UNORM_BLOCK;
    case PIXEL_BC5:
        return VK_FORMAT_BC5_UNORM_BLOCK;
    case PIXEL_BC7:
        return texture->srgb ? VK_FORMAT_BC7_SRGB_BLOCK : VK_FORMAT_BC7_UNORM_BLOCK;
    default:
        gpu_fail(pixel_format_name(texture->format));
    }
}

VkImageView gpu_upload_texture(const gpu *g, const texture_info *texture)
{
    gpu_buffer staging =
        gpu_create_buffer(g, texture->pixels.size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    memcpy(staging.bytes, texture->pixels.data, texture->pixels.size);
    VkImageCreateInfo info = {.format = format_of(texture),
                              .extent = {texture->width, texture->height, 1},
                              .mipLevels = texture->mips,
                              .usage =
                                  VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    VkImageView view;
    gpu_begin(g);
    VkImage handle = create_image(g, info, &view);
    VkDeviceSize offset = 0;
    for (uint32_t mip = 0; mip < texture->mips; mip++) {
        VkExtent3D size = {pixel_mip_side(texture->width, mip),
                           pixel_mip_side(texture->height, mip), 1};
        VkBufferImageCopy copy = {offset,
                                  .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, 0, 1},
                                  .imageExtent = size};
        vkCmdCopyBufferToImage(g->commands, staging.handle, handle, VK_IMAGE_LAYOUT_GENERAL, 1,
                               &copy);
        offset += pixel_surface_size(texture->format, size.width, size.height);
    }
    gpu_finish(g);
    return view;
}
