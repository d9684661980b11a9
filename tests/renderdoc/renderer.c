/* The passes, pipelines and buffers of a frame. */
#include "renderer.h"

#include "base/array.h"
#include "base/geometry.h"

#include <dlfcn.h>
#include <renderdoc_app.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 16
#define MOST_DRAWS 300
#define MOST_RECORDS 300
#define GBUFFER_TARGETS 5
#define FIRST_TEXTURE_BINDING 30
#define TEXTURE_BINDINGS (RENDERER_SAMPLED + 1)

/* The game's layout, in bytes. */
#define SCENE_SIZE 2048
#define CAMERA_OFFSET 48
#define PROJECTION_OFFSET 256
#define RECORD_SIZE 208
#define MATRIX_NUMBER_OFFSET 64
#define MATRIX_SIZE 48

/* All constants are in one buffer, so that none is bound at its start. */
#define SCENE_AT 256
#define RECORDS_AT 4096
#define MATRICES_AT (RECORDS_AT + 65536)
#define FIRSTS_AT (MATRICES_AT + 65536)
#define FIRST_SIZE 256
#define CONSTANTS_SIZE (FIRSTS_AT + MOST_DRAWS * FIRST_SIZE)

static const VkFormat target_formats[GBUFFER_TARGETS] = {
    VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB,
    VK_FORMAT_R8G8_UNORM, VK_FORMAT_R16G16B16A16_SFLOAT};

static const struct {
    uint32_t targets;
    const char *pixel_shader;
} passes[PASS_COUNT] = {[PASS_SHADOW] = {1, "asset_Gbuf.spv"},
                        [PASS_GBUFFER] = {GBUFFER_TARGETS, "asset_Gbuf.spv"},
                        [PASS_VELOCITY] = {GBUFFER_TARGETS, "asset_Velo.spv"}};

enum { RECORDS, MATRICES, SCENE, FIRST, INDICES, TEXTURES, BINDINGS = TEXTURES + TEXTURE_BINDINGS };

static VkDescriptorSetLayoutBinding binding_at(uint32_t index)
{
    static const uint32_t registers[TEXTURES] = {4, 5, 8, 10, 25};
    return (VkDescriptorSetLayoutBinding){
        .binding = index < TEXTURES ? registers[index] : FIRST_TEXTURE_BINDING + index - TEXTURES,
        .descriptorType = index < INDICES    ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                          : index == INDICES ? VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER
                                             : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_ALL_GRAPHICS};
}

struct renderer {
    const gpu *gpu;
    RENDERDOC_API_1_4_0 *renderdoc;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkPipeline pipelines[PASS_COUNT];
    VkImageView targets[GBUFFER_TARGETS], sampled_target;
    VkSampler sampler;
    gpu_buffer constants, indices;
    VkBufferView index_view;
    struct {
        render_pass pass;
        uint32_t instances;
        VkDescriptorSet set;
    } draws[MOST_DRAWS];
    uint32_t draw_count, record_count;
};

static RENDERDOC_API_1_4_0 *find_renderdoc(void)
{
    void *library = dlopen("librenderdoc.so", RTLD_NOW | RTLD_NOLOAD);
    void *symbol = library ? dlsym(library, "RENDERDOC_GetAPI") : NULL;
    pRENDERDOC_GetAPI get_api;
    memcpy(&get_api, &symbol, sizeof get_api);
    void *api = NULL;
    if (!symbol || !get_api(eRENDERDOC_API_Version_1_4_0, &api))
        gpu_fail("finding RenderDoc's layer; set ENABLE_VULKAN_RENDERDOC_CAPTURE=1");
    return api;
}

static void create_layouts(renderer *r)
{
    VkDevice device = r->gpu->device;
    VkDescriptorSetLayoutBinding bindings[BINDINGS];
    VkDescriptorPoolSize sizes[BINDINGS];
    for (uint32_t i = 0; i < BINDINGS; i++) {
        bindings[i] = binding_at(i);
        sizes[i] = (VkDescriptorPoolSize){bindings[i].descriptorType, MOST_DRAWS};
    }
    VkDescriptorSetLayoutCreateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                           .bindingCount = BINDINGS, .pBindings = bindings};
    GPU_CHECK(vkCreateDescriptorSetLayout(device, &set, NULL, &r->set_layout));
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1, .pSetLayouts = &r->set_layout};
    GPU_CHECK(vkCreatePipelineLayout(device, &layout, NULL, &r->layout));
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = MOST_DRAWS, .poolSizeCount = BINDINGS,
                                       .pPoolSizes = sizes};
    GPU_CHECK(vkCreateDescriptorPool(device, &pool, NULL, &r->pool));
}

static VkPipelineShaderStageCreateInfo stage_of(VkShaderStageFlagBits stage, VkShaderModule shader)
{
    return (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = stage, .module = shader, .pName = "main"};
}

static void create_pipeline(renderer *r, render_pass pass, const char *shaders)
{
    VkPipelineShaderStageCreateInfo stages[] = {
        stage_of(VK_SHADER_STAGE_VERTEX_BIT, gpu_load_shader(r->gpu, shaders, "asset.spv")),
        stage_of(VK_SHADER_STAGE_FRAGMENT_BIT,
                 gpu_load_shader(r->gpu, shaders, passes[pass].pixel_shader))};
    VkPipelineRenderingCreateInfo targets = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                             .colorAttachmentCount = passes[pass].targets,
                                             .pColorAttachmentFormats = target_formats};
    VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkViewport area = {0, 0, SIDE, SIDE, 0, 1};
    VkRect2D scissor = {.extent = {SIDE, SIDE}};
    VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .pViewports = &area, .scissorCount = 1, .pScissors = &scissor};
    VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendAttachmentState writes[GBUFFER_TARGETS] = {{.colorWriteMask = 0xF}};
    VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = passes[pass].targets, .pAttachments = writes};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         &targets,
                                         .stageCount = COUNT_OF(stages),
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &viewport,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blend,
                                         .layout = r->layout};
    GPU_CHECK(vkCreateGraphicsPipelines(r->gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                                        &r->pipelines[pass]));
}

static void create_resources(renderer *r)
{
    const gpu *g = r->gpu;
    for (size_t i = 0; i < GBUFFER_TARGETS; i++)
        r->targets[i] = gpu_create_target(g, target_formats[i], SIDE);
    r->sampled_target = gpu_create_target(g, VK_FORMAT_R8G8B8A8_UNORM, SIDE);
    VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    GPU_CHECK(vkCreateSampler(g->device, &sampler, NULL, &r->sampler));

    r->constants = gpu_create_buffer(g, CONSTANTS_SIZE, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    r->indices = gpu_create_buffer(g, MOST_RECORDS * sizeof(int32_t),
                                   VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT);
    VkBufferViewCreateInfo view = {VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = r->indices.handle, .format = VK_FORMAT_R32_SINT,
                                   .range = VK_WHOLE_SIZE};
    GPU_CHECK(vkCreateBufferView(g->device, &view, NULL, &r->index_view));
}

renderer *renderer_create(const gpu *g, const char *shader_directory)
{
    renderer *r = calloc(1, sizeof *r);
    if (!r)
        gpu_fail("allocating the renderer");
    r->gpu = g;
    r->renderdoc = find_renderdoc();
    create_layouts(r);
    create_resources(r);
    for (render_pass pass = 0; pass < PASS_COUNT; pass++)
        create_pipeline(r, pass, shader_directory);
    return r;
}

static void put_matrix(uint8_t *at, texsim_vec3 origin)
{
    float rows[3][4] = {
        {1, 0, 0, (float)origin.x}, {0, 1, 0, (float)origin.y}, {0, 0, 1, (float)origin.z}};
    memcpy(at, rows, sizeof rows);
}

/* Records are filled from the last, so that only the index buffer leads to them. The second matrix
 * is a metre higher than the first. */
static void add_record(renderer *r, texsim_vec3 origin)
{
    uint32_t number = r->record_count++, record = MOST_RECORDS - 1 - number;
    uint8_t *at = r->constants.bytes + RECORDS_AT + record * RECORD_SIZE;
    memcpy(r->indices.bytes + number * sizeof record, &record, sizeof record);
    put_matrix(at, origin);
    memcpy(at + MATRIX_NUMBER_OFFSET, &number, sizeof number);
    put_matrix(r->constants.bytes + MATRICES_AT + number * MATRIX_SIZE,
               vec3_add(origin, (texsim_vec3){0, 1, 0}));
}

static VkDescriptorSet bind_draw(const renderer *r, const render_draw *draw, size_t first_at)
{
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = r->pool, .descriptorSetCount = 1,
                                        .pSetLayouts = &r->set_layout};
    VkDescriptorSet set;
    GPU_CHECK(vkAllocateDescriptorSets(r->gpu->device, &info, &set));

    VkBuffer constants = r->constants.handle;
    VkDescriptorBufferInfo buffers[INDICES] = {
        [RECORDS] = {constants, RECORDS_AT, MOST_RECORDS * RECORD_SIZE},
        [MATRICES] = {constants, MATRICES_AT, MOST_RECORDS * MATRIX_SIZE},
        [SCENE] = {constants, SCENE_AT, SCENE_SIZE},
        [FIRST] = {constants, first_at, FIRST_SIZE}};
    VkImageView views[TEXTURE_BINDINGS] = {draw->sampled[0], draw->sampled[1], draw->never_sampled};
    for (uint32_t i = 0; i < BINDINGS; i++) {
        VkImageView view = i >= TEXTURES ? views[i - TEXTURES] : VK_NULL_HANDLE;
        VkDescriptorImageInfo texture = {r->sampler, view ? view : r->sampled_target,
                                         VK_IMAGE_LAYOUT_GENERAL};
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set,
                                      .dstBinding = binding_at(i).binding,
                                      .descriptorCount = 1,
                                      .descriptorType = binding_at(i).descriptorType,
                                      .pImageInfo = &texture,
                                      .pBufferInfo = i < INDICES ? &buffers[i] : NULL,
                                      .pTexelBufferView = &r->index_view};
        vkUpdateDescriptorSets(r->gpu->device, 1, &write, 0, NULL);
    }
    return set;
}

void renderer_add(renderer *r, const render_draw *draw)
{
    if (r->draw_count == MOST_DRAWS || r->record_count + draw->instances > MOST_RECORDS)
        gpu_fail("fitting the frame into its buffers");
    size_t first_at = FIRSTS_AT + r->draw_count * FIRST_SIZE;
    memcpy(r->constants.bytes + first_at, &r->record_count, sizeof r->record_count);
    for (uint32_t i = 0; i < draw->instances; i++)
        add_record(r, draw->origins[i]);
    r->draws[r->draw_count].pass = draw->pass;
    r->draws[r->draw_count].instances = draw->instances;
    r->draws[r->draw_count++].set = bind_draw(r, draw, first_at);
}

static void put_camera(uint8_t *scene, texsim_camera camera)
{
    float position[] = {(float)camera.position.x, (float)camera.position.y,
                        (float)camera.position.z};
    float zoom = (float)(1 / tan(camera.fov_y / 2 * RADIANS_PER_DEGREE));
    float projection[4][4] = {
        {zoom * 9 / 16, 0, 0, 0}, {0, zoom, 0, 0}, {0, 0, -5e-6F, 0.050067F}, {0, 0, 1, 0}};
    memcpy(scene + CAMERA_OFFSET, position, sizeof position);
    memcpy(scene + PROJECTION_OFFSET, projection, sizeof projection);
}

static void record_pass(const renderer *r, render_pass pass)
{
    VkCommandBuffer commands = r->gpu->commands;
    VkRenderingAttachmentInfo targets[GBUFFER_TARGETS];
    for (size_t i = 0; i < GBUFFER_TARGETS; i++)
        targets[i] = (VkRenderingAttachmentInfo){
            VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = r->targets[i],
            .imageLayout = VK_IMAGE_LAYOUT_GENERAL, .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = {SIDE, SIDE},
                            .layerCount = 1, .colorAttachmentCount = passes[pass].targets,
                            .pColorAttachments = targets};
    vkCmdBeginRendering(commands, &info);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, r->pipelines[pass]);
    for (uint32_t i = 0; i < r->draw_count; i++) {
        if (r->draws[i].pass != pass)
            continue;
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, r->layout, 0, 1,
                                &r->draws[i].set, 0, NULL);
        vkCmdDraw(commands, 3, r->draws[i].instances, 0, 0);
    }
    vkCmdEndRendering(commands);
}

void renderer_capture(renderer *r, texsim_camera camera, const char *stem)
{
    put_camera(r->constants.bytes + SCENE_AT, camera);
    r->renderdoc->SetCaptureFilePathTemplate(stem);
    r->renderdoc->StartFrameCapture(NULL, NULL);
    gpu_begin(r->gpu);
    for (render_pass pass = 0; pass < PASS_COUNT; pass++)
        record_pass(r, pass);
    gpu_finish(r->gpu);
    if (!r->renderdoc->EndFrameCapture(NULL, NULL))
        gpu_fail("capturing the frame");
    GPU_CHECK(vkResetDescriptorPool(r->gpu->device, r->pool, 0));
    r->draw_count = r->record_count = 0;
}
