/* Importing glTF levels. */
#include "base/array.h"
#include "base/geometry.h"
#include "base/random.h"
#include "io/file.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/ktx2_writer.h"
#include "support/test.h"
#include "support/textures.h"
#include "support/warnings.h"
#include "table/table.h"
#include "texsim/import_gltf.h"
#include "texsim/repackage.h"
#include "texsim/sim.h"
#include "texture/dds.h"

#include <stdlib.h>
#include <string.h>

FUZZ_TARGET(gltf);

static texsim_error error;
static warning_log warnings;
static const char *summary;

/* A level, as the parts of its JSON with ' for ". What is NULL has a default: one node, with a
 * textured quad of 4 x 1 m whose UVs cover a quarter of the texture, so that its span is 4 m. */
typedef struct level {
    const char *nodes, *roots, *primitive, *material, *textures, *images;
    const char *views, *accessors; /* added to the standard ones */
    byte_span data;                /* from byte DATA_AT of the buffer */
    texsim_gltf_import options;
} level;

#define DATA_AT "128"
#define QUAD "'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0"
#define PNG "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x08"
#define PNG_URI "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAABAAAAAI"

static const char *or_else(const char *text, const char *otherwise)
{
    return text ? text : otherwise;
}

static void append_json(const level *l, buffer *out)
{
    size_t start = out->size;
    buffer_printf(
        out,
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[%s]}],'nodes':[%s],"
        "'meshes':[{'primitives':[{%s}]}],'materials':[{%s}],'textures':[%s],'images':[%s],'"
        "buffers':[{}],"
        "'bufferViews':[{'buffer':0,'byteLength':80,'byteStride':20},{'buffer':0,'byteOffset':80,'"
        "byteLength':10},"
        "{'buffer':0,'byteOffset':96,'byteLength':24},{'buffer':0,'byteOffset':" DATA_AT
        ",'byteLength':%zu}%s],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3','min':[0,0,2],'"
        "max':[4,1,2]},"
        "{'bufferView':0,'byteOffset':12,'componentType':5126,'count':4,'type':'VEC2'},"
        "{'bufferView':1,'componentType':5121,'count':6,'type':'SCALAR'},"
        "{'bufferView':1,'byteOffset':6,'componentType':5121,'count':4,'type':'SCALAR'}%s]}",
        or_else(l->roots, "0"), or_else(l->nodes, "{'mesh':0}"),
        or_else(l->primitive, QUAD ",'indices':2"),
        or_else(l->material, "'normalTexture':{'index':0}"), or_else(l->textures, "{'source':0}"),
        or_else(l->images, "{'bufferView':2}"), l->data.size, or_else(l->views, ""),
        or_else(l->accessors, ""));
    for (size_t i = start; i < out->size; i++)
        out->data[i] = out->data[i] == '\'' ? '"' : out->data[i];
}

static const char *write_level(const level *l)
{
    static const float vertices[] = {0, 0, 2, 0, 0,    4, 0, 2, 0.5F, 0,
                                     0, 1, 2, 0, 0.5F, 4, 1, 2, 0.5F, 0.5F};
    static const uint8_t indices[16] = {0, 1, 2, 2, 1, 3, /* a fan */ 0, 1, 3, 2};
    buffer out = {0};
    buffer_append(&out, "glTF\2\0\0\0\0\0\0\0\0\0\0\0JSON", 20);
    append_json(l, &out);
    buffer_patch_u32(&out, 12, (uint32_t)out.size - 20);
    buffer_u32(&out, (uint32_t)(128 + l->data.size));
    buffer_append(&out, "BIN", 4);
    for (size_t i = 0; i < COUNT_OF(vertices); i++)
        buffer_f32(&out, vertices[i]);
    buffer_append(&out, indices, sizeof indices);
    buffer_append(&out, PNG, 24);
    buffer_zeros(&out, 8);
    buffer_append(&out, l->data.data, l->data.size);
    buffer_patch_u32(&out, 8, (uint32_t)out.size);
    const char *path = scratch_write("level/level.glb", buffer_span(&out));
    buffer_free(&out);
    return path;
}

static bool import_file(const char *path, texsim_gltf_import options)
{
    options.file = path;
    options.out = scratch_path("scene");
    char *text = texsim_import_gltf(&options, warning_log_start(&warnings), &error);
    summary = test_text("%s", or_else(text, ""));
    texsim_text_free(text);
    return text != NULL;
}

/* The scene as it was saved. It lasts until the next import. */
static const texsim_scene *imported_file(const char *path, texsim_gltf_import options)
{
    static texsim_scene *scene;
    texsim_scene_free(scene);
    scene = NULL;
    assert_ok(import_file(path, options), &error);
    scene = texsim_scene_load(scratch_path("scene"), NULL, NULL, &error);
    assert_ok(scene, &error);
    return scene;
}

static const texsim_scene *imported(level l)
{
    return imported_file(write_level(&l), l.options);
}

static void refused(level l, const char *words)
{
    assert_refused(import_file(write_level(&l), l.options), &error, words);
}

#define IMPORTED(...) imported((level){__VA_ARGS__})
#define REFUSED(words, ...) refused((level){__VA_ARGS__}, words)

static double span_of(const texsim_scene *scene, uint32_t instance, uint32_t slot)
{
    const texsim_model *model = &scene->models[scene->instances[instance].model];
    assert_true(instance < scene->instance_count && slot < model->slot_count);
    return model->slots[slot].span * texsim_scene_span_scale(scene, instance);
}

static const char *box_text(texsim_box b)
{
    return test_text("%g %g %g to %g %g %g", b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z);
}

TEST(a_quad_gives_its_box_its_span_and_its_image)
{
    const texsim_scene *scene = IMPORTED(.options = {0});
    assert_string_equal(scene->game, "per-mip");
    assert_string_equal(box_text(scene->bounds), "0 0 -2 to 4 1 -2");
    assert_near(span_of(scene, 0, 0), 4, 0);
    texsim_texture_form shape = scene->textures[0].forms[TEXSIM_FULL];
    assert_string_equal(
        test_text("%u %u %u %s", shape.width, shape.height, shape.mips, shape.format),
        "16 8 5 BC7");
    assert_int_equal(scene->assets[0].forms[TEXSIM_LOW].bytes, 128 + 32 + 3 * 16);
    assert_null(scene->assets[0].forms[TEXSIM_LOW].file);
    assert_contains(scene->notes[0],
                    "1 image gave only a size, and each counts as a full mip chain in BC7");
    assert_contains(summary, "import trace --tour");
    assert_int_equal(warnings.count, 0);

    scene = IMPORTED(.options = {.format = "bc1", .scale = 3, .range = 50});
    assert_int_equal(scene->assets[0].forms[TEXSIM_LOW].bytes, 64 + 16 + 3 * 8);
    assert_string_equal(box_text(scene->bounds), "0 0 -6 to 12 3 -6");
    assert_true(span_of(scene, 0, 0) == 12 && scene->instances[0].range == 50);
    REFUSED("--format \"JPEG\" is unknown", .options.format = "JPEG");
}

TEST(an_implausible_size_gets_a_hint_about_units)
{
    IMPORTED(.options.scale = 0.01);
    assert_contains(warnings.text, "only 0.04 m across; if its units are not metres, give --scale");
    IMPORTED(.options.scale = 100);
    assert_contains(warnings.text, "400 m across, and its textures cover over 100 m each");
    IMPORTED(.nodes = "{'mesh':0},{'mesh':0,'translation':[20000,0,0]}", .roots = "0,1");
    assert_contains(warnings.text, "20004 m across; if");
}

TEST(nodes_place_and_stretch_their_mesh)
{
    const texsim_scene *scene =
        IMPORTED(.nodes = "{'children':[1,2,3,4],'matrix':[0,1,0,0, -1,0,0,0, 0,0,1,0, 10,0,0,1]},"
                          "{'mesh':0,'name':'wall','scale':[0,1,1]},{'mesh':0,'name':'Wall','scale'"
                          ":[-2,2,2]},"
                          "{'mesh':0,'scale':[9,1,5],'rotation':[0,1,0,0],'translation':[0,0,1]},{'"
                          "mesh':0,'scale':[1,1,7],'skin':0},{'mesh':0}");
    const char *const names[] = {"wall", "Wall#2", "node3", "node4"};
    const double spans[] = {0, 8, 12, 4};
    assert_int_equal(scene->instance_count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_string_equal(scene->instances[i].name, names[i]);
        assert_near(span_of(scene, i, 0), spans[i], 1e-7);
    }
    assert_string_equal(box_text(scene->instances[2].box), "9 -36 9 to 10 0 9");
    assert_contains(summary, "1 node had a skin");
}

TEST(strips_and_fans_have_areas_and_lines_do_not)
{
    assert_near(span_of(IMPORTED(.primitive = QUAD ",'mode':5"), 0, 0), 4, 0);
    assert_contains(summary, "from 2 triangles");
    assert_near(span_of(IMPORTED(.primitive = QUAD ",'mode':6,'indices':3"), 0, 0), 4, 0);
    assert_contains(summary, "from 2 triangles");
    assert_near(span_of(IMPORTED(.primitive = QUAD ",'mode':1"), 0, 0), 0, 0);
    assert_int_equal(IMPORTED(.primitive = "'attributes':{}},{" QUAD)->instance_count, 1);
}

TEST(every_reference_of_a_material_is_a_slot)
{
    const texsim_scene *scene =
        IMPORTED(.material = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{'"
                             "KHR_texture_transform':{'scale':[-2,8]}}}},"
                             "'normalTexture':{'index':1,'texCoord':1},'emissiveTexture':{'index':"
                             "2},'extras':{'myTexture':{'index':99}},"
                             "'extensions':{'ANY':{'layers':[{'sheenTexture':{'index':3,'texCoord':"
                             "1,'extensions':{'KHR_texture_transform':{'texCoord':0}}}}]}}",
                 .textures = "{'source':0},{'source':1},{},{'source':3,'extensions':{'EXT_texture_"
                             "webp':{'source':3},'MSFT_texture_dds':{'source':2}}}",
                 .images = "{'bufferView':2},{'bufferView':2.0},{'uri':'" PNG_URI
                           "','name':'embedded'},{'uri':'absent.png'}");
    assert_int_equal(scene->asset_count, 2);
    assert_string_equal(scene->assets[1].name, "embedded");
    assert_int_equal(scene->models[0].slot_count, 3);
    assert_string_equal(
        test_text("%g %g %g", span_of(scene, 0, 0), span_of(scene, 0, 1), span_of(scene, 0, 2)),
        "1 0 4");
    assert_int_equal(scene->incomplete.unmeasured_forms, 0);
}

#define BYTES_OF(array) \
    { \
        (const uint8_t *)(array), sizeof(array) \
    }
#define WITH_POSITIONS "'attributes':{'POSITION':4,'TEXCOORD_0':1},'material':0,'indices':2"

TEST(accessors_may_be_quantized_sparse_or_without_bounds)
{
    static const int8_t quantized[] = {-128, 0, 0, 127, 0, 0, -127, 127, 0, 127, 127, 0};
    const texsim_scene *scene =
        IMPORTED(.primitive = WITH_POSITIONS, .data = BYTES_OF(quantized),
                 .accessors = ",{'bufferView':3,'componentType':5120,'normalized':true,'count':4,'"
                              "type':'VEC3','min':[-128,0,0],'max':[127,127,0]}");
    assert_string_equal(box_text(scene->bounds), "-1 0 0 to 1 1 0");
    assert_near(span_of(scene, 0, 0), sqrt(8), 1e-8);

    static const uint8_t sparse[] = {1, 2, 3, 3, 0, 0, 0, 3, 0, 3, 3, 0};
    scene = IMPORTED(.primitive = WITH_POSITIONS, .data = BYTES_OF(sparse),
                     .accessors = ",{'componentType':5121,'count':4,'type':'VEC3','min':[0,0,0],'"
                                  "max':[3,3,0],'sparse':{'count':3,"
                                  "'indices':{'bufferView':3,'componentType':5121},'values':{'"
                                  "bufferView':3,'byteOffset':3}}}");
    assert_near(span_of(scene, 0, 0), 6, 0);

    scene = IMPORTED(.primitive = WITH_POSITIONS,
                     .accessors = ",{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}");
    assert_string_equal(box_text(scene->bounds), "0 0 -2 to 4 1 -2");
}

#define INSTANCED(attributes) \
    "{'mesh':0,'translation':[0,5,0],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':" \
    "{" attributes "}}}}"
#define MESHOPT_VIEW ",{'buffer':7,'byteLength':48,'extensions':{'EXT_meshopt_compression':{}}}"

TEST(gpu_instances_each_have_a_box_and_a_span)
{
    static const int8_t poses[] = {1, 1, 1, 4, 1, 1, /* turns */ 0, 0, 0, 127, 0, 0, 127, 0};
    level l = {INSTANCED("'SCALE':4,'ROTATION':5"), .data = BYTES_OF(poses),
               .accessors = ",{'bufferView':3,'componentType':5120,'count':2,'type':'VEC3'},"
                            "{'bufferView':3,'byteOffset':6,'componentType':5120,'normalized':true,"
                            "'count':2,'type':'VEC4'}"};
    const texsim_scene *scene = imported(l);
    assert_int_equal(scene->instance_count, 2);
    assert_string_equal(scene->instances[1].name, "node0[1]");
    assert_string_equal(box_text(scene->instances[1].box), "-16 4 -2 to 0 5 -2");
    assert_true(span_of(scene, 0, 0) == 4 && span_of(scene, 1, 0) == 8);
    sweep_damage(gltf, read_bytes(write_level(&l)), CUTS_ARE_REFUSED);
}

TEST(compressed_geometry_gives_boxes_without_spans)
{
    level l = {.primitive = WITH_POSITIONS,
               .views = MESHOPT_VIEW,
               .accessors = ",{'bufferView':4,'componentType':5126,'count':4,'type':'VEC3','min':["
                            "0,0,0],'max':[2,2,2]}"};
    assert_near(span_of(imported(l), 0, 0), 0, 0);
    assert_contains(summary, "1 textured primitive had Draco or meshopt geometry");
    assert_near(
        span_of(IMPORTED(.primitive = QUAD ",'extensions':{'KHR_draco_mesh_compression':{}}"), 0,
                0),
        0, 0);

    l.nodes = INSTANCED("'TRANSLATION':4") ",{'mesh':0}";
    refused(l, "all its meshes are GPU instances under meshopt");
    l.roots = "0,1";
    assert_int_equal(imported(l)->incomplete.missing_models, 1);
}

/* A soup of triangles in copies that are each stretched differently, against a plain sum. */
static void assert_stretched_spans(size_t triangles, size_t copies, double tolerance)
{
    rng dice = {triangles};
    buffer data = {0};
    for (size_t i = 0; i < 9 * triangles + 3 * copies; i++)
        buffer_u8(&data, (uint8_t)(1 + random_below(&dice, i < 9 * triangles ? 255 : 4)));
    const texsim_scene *scene = IMPORTED(
        INSTANCED("'SCALE':6"),
        .primitive = "'attributes':{'POSITION':4,'TEXCOORD_0':5},'material':0",
        .data = buffer_span(&data),
        .accessors = test_text(
            ",{'bufferView':3,'componentType':5121,'count':%zu,'type':'VEC3'},{'bufferView':3,'"
            "componentType':5121,'count':%zu,'type':'VEC2'},"
            "{'bufferView':3,'byteOffset':%zu,'componentType':5121,'count':%zu,'type':'VEC3'}",
            3 * triangles, 3 * triangles, 9 * triangles, copies));
    for (uint32_t copy = 0; copy < 40; copy++) {
        const uint8_t *scale = data.data + 9 * triangles + 3 * copy;
        double world = 0, uv = 0;
        for (size_t t = 0; t < triangles; t++) {
            const uint8_t *p = data.data + 9 * t, *q = data.data + 6 * t;
            double a[3], b[3];
            for (int i = 0; i < 3; i++) {
                a[i] = (p[3 + i] - p[i]) * scale[i];
                b[i] = (p[6 + i] - p[i]) * scale[i];
            }
            world += vec3_length((texsim_vec3){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                               a[0] * b[1] - a[1] * b[0]});
            uv += abs((q[2] - q[0]) * (q[5] - q[1]) - (q[4] - q[0]) * (q[3] - q[1]));
        }
        assert_near(span_of(scene, copy, 0) / sqrt(world / uv), 1, tolerance);
    }
    buffer_free(&data);
}

TEST(uneven_copies_are_exact_until_there_are_too_many)
{
    assert_stretched_spans(2000, 40, 1e-8);
    assert_null(strstr(summary, "estimates"));
    assert_stretched_spans(20000, 6000, 1e-3);
    assert_contains(summary, "their spans are estimates");
}

TEST(a_uri_never_leads_outside_the_folder)
{
    const char *outside = scratch_write("outside.png", (byte_span){(const uint8_t *)PNG, 24});
    scratch_write("level/sub/an image.png", read_bytes(outside));
    const texsim_scene *scene =
        IMPORTED(.material = "'aTexture':{'index':0},'bTexture':{'index':1}",
                 .textures = "{'source':0},{'source':1}",
                 .images = "{'uri':'sub/an%20image.png'},{'uri':'./sub/an image.png'}");
    assert_int_equal(scene->asset_count, 1);
    assert_string_equal(scene->assets[0].name, "sub/an image.png");

    const char *const uris[] = {
        "../outside.png",   "sub/%2e%2e%2F../outside.png",   "..\\\\outside.png", outside,
        "file:outside.png", "https://example.invalid/a.png", "C:/a.png"};
    for (size_t i = 0; i < COUNT_OF(uris); i++)
        REFUSED("is outside the file's folder", .images = test_text("{'uri':'%s'}", uris[i]));
}

TEST(a_link_never_leads_outside_the_folder)
{
    scratch_write_text("level/any file", "");
    scratch_link("level/link.png",
                 scratch_write("outside.png", (byte_span){(const uint8_t *)PNG, 24}));
    REFUSED("is outside the file's folder", .images = "{'uri':'link.png'}");
}

TEST(an_image_that_cannot_be_read_makes_the_scene_incomplete)
{
    scratch_write_text("level/notes.png", "notes");
    const texsim_scene *scene =
        IMPORTED(.material = "'aTexture':{'index':0},'bTexture':{'index':1},'cTexture':{'index':0},"
                             "'dTexture':{'index':2},'eTexture':{'index':3}",
                 .textures = "{'source':0},{'source':1},{'source':2},{'extensions':{'EXT_texture_"
                             "avif':{'source':1}}}",
                 .images = "{'uri':'absent.png'},{'uri':'notes.png'},{'bufferView':2}");
    assert_true(scene->asset_count == 1 && scene->incomplete.unmeasured_forms == 3);
    assert_contains(warnings.text, "image absent.png is not counted");
    assert_contains(warnings.text, "image notes.png is not counted: this is not a PNG");
}

TEST(refusals_name_the_place_and_the_cause)
{
    REFUSED("node 0: it has two parents, or is its own ancestor",
            .nodes = "{'children':[1]},{'children':[0]}");
    REFUSED("node 0: scale is not 3 numbers", .nodes = "{'mesh':0,'scale':[1,2]}");
    REFUSED("a reference into \"meshes\"", .nodes = "{'mesh':1}");
    REFUSED("no meshes; for a camera path alone, use import trace", .nodes = "{}");
    REFUSED("mesh 0: material 0: a reference into \"images\"", .textures = "{'source':1}");
    REFUSED("mesh 0: a triangle uses vertex 3, and there are only 3", .primitive = WITH_POSITIONS,
            .accessors = ",{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}");
    REFUSED("lies outside its buffer", .primitive = WITH_POSITIONS,
            .accessors = ",{'bufferView':0,'componentType':5126,'count':5,'type':'VEC3'}");
    REFUSED("past the limit of 4,000,000 instances", INSTANCED("'SCALE':4"),
            .accessors = ",{'componentType':5126,'count':4000001,'type':'VEC3'}");
    REFUSED("past the limit of 200,000,000 triangles", .primitive = QUAD ",'indices':4",
            .accessors = ",{'componentType':5125,'count':600000003,'type':'SCALAR'}");
    level plain = {.images = "{'uri':'" PNG_URI "'}"};
    sweep_damage(gltf, read_bytes(write_level(&plain)), CUTS_ARE_REFUSED);
}

static double figure(const texsim_summary *result, const char *name)
{
    const texsim_figure *found = texsim_summary_find(result, name);
    assert_present(found);
    return found->value;
}

/* A replay with the camera still, `metres` in front of the quad. */
static texsim_summary *replayed(const texsim_scene *scene, double metres)
{
    texsim_options options = texsim_options_default();
    texsim_scene *packaged = texsim_scene_repackage(scene, &options, &error);
    texsim_trace *trace = packaged ? texsim_trace_create(&error) : NULL;
    assert_ok(trace &&
                  texsim_trace_add_row(trace, 0, (texsim_camera){{1, 1, metres - 2}, 43}, &error),
              &error);
    texsim_summary *result =
        texsim_replay(&(texsim_setup){.scene = packaged, .options = &options}, trace, &error);
    assert_ok(result, &error);
    texsim_trace_free(trace);
    texsim_scene_free(packaged);
    return result;
}

static void assert_decodes(const texsim_scene *scene, double metres, uint64_t bytes)
{
    texsim_summary *result = replayed(scene, metres);
    assert_int_equal(result->peak_resident_bytes, bytes);
    assert_near(figure(result, "measured.decoded_bytes"), (double)bytes, 0);
    assert_near(figure(result, "measured.failed_files") +
                    figure(result, "measured.wrong_size_forms"),
                0, 0);
    texsim_summary_free(result);
}

TEST(dds_and_ktx2_are_really_read_mip_by_mip)
{
    const compression methods[] = {COMPRESSION_ZSTD, COMPRESSION_ZLIB, COMPRESSION_NONE,
                                   COMPRESSION_NONE};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        buffer pixels = {0}, file = {0};
        texture_info texture = sample_texture(
            (texture_info){i == 2 ? PIXEL_RGB8 : PIXEL_BC1, .width = 256, .height = 256, .mips = 9},
            &pixels);
        if (i == 3)
            assert_ok(dds_write(&texture, &file, &error), &error);
        else
            file = ktx2_file_of(&texture, i == 2 ? VK_RGB8 : VK_BC1, 0, methods[i]);
        scratch_write("level/wall", buffer_span(&file));
        texture_info from_128 = texture_mip_range(&texture, 1, 8),
                     from_64 = texture_mip_range(&texture, 2, 7);
        for (int inside = 0; inside < 2; inside++) {
            const texsim_scene *scene =
                IMPORTED(.images = inside ? "{'bufferView':3}" : "{'uri':'wall'}",
                         .data = buffer_span(&file));
            assert_string_equal(scene->textures[0].forms[TEXSIM_FULL].format,
                                pixel_format_name(texture.format));
            assert_decodes(scene, 1, texture_size(&texture));
            assert_decodes(scene, 60, texture_size(&from_128));
            assert_decodes(scene, 500, texture_size(&from_64));
        }
        buffer_free(&pixels);
        buffer_free(&file);
    }
}

TEST(a_file_that_is_damaged_later_is_reported_and_changes_no_result)
{
    buffer pixels = {0};
    texture_info texture =
        sample_texture((texture_info){PIXEL_BC7, .width = 256, .height = 256, .mips = 9}, &pixels);
    buffer file = ktx2_file_of(&texture, VK_BC7, 0, COMPRESSION_ZSTD);
    scratch_write("level/wall", buffer_span(&file));
    const texsim_scene *scene = IMPORTED(.images = "{'uri':'wall'}");
    texsim_summary *before = replayed(scene, 1);
    scratch_write("level/wall", (byte_span){file.data, file.size / 2});
    texsim_summary *after = replayed(scene, 1);
    assert_near(figure(after, "measured.failed_files"), 1, 0);
    assert_near(figure(after, "initial_load.read_bytes"), figure(before, "initial_load.read_bytes"),
                0);
    assert_memory_equal(&after->digest, &before->digest, sizeof after->digest);
    texsim_summary_free(before);
    texsim_summary_free(after);
    buffer_free(&pixels);
    buffer_free(&file);
}

/* The real files. */

enum {
    NAME,
    INSTANCES,
    IMAGES,
    TEXELS,
    BC7_BYTES,
    MIN_X,
    MAX_X = MIN_X + 3,
    SLOTS = MAX_X + 3,
    WITH_SPAN,
    MEDIAN,
    COLUMNS
};

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure_scene(const texsim_scene *scene, double found[COLUMNS])
{
    found[INSTANCES] = scene->instance_count;
    found[IMAGES] = scene->asset_count;
    memcpy(found + MIN_X, &scene->bounds, sizeof scene->bounds);
    for (uint32_t i = 0; i < scene->texture_count; i++) {
        texsim_texture_form form = scene->textures[i].forms[TEXSIM_FULL];
        texture_info chain = {PIXEL_BC7,
                              .width = form.width,
                              .height = form.height,
                              .depth = 1,
                              .layers = 1,
                              .mips = pixel_full_mip_count(MAX(form.width, form.height))};
        found[TEXELS] += (double)form.width * form.height;
        found[BC7_BYTES] += (double)texture_size(&chain);
    }
    double spans[512];
    size_t count = 0;
    for (uint32_t i = 0; i < scene->instance_count; i++) {
        for (uint32_t slot = 0; slot < scene->models[scene->instances[i].model].slot_count;
             slot++) {
            assert_true(++found[SLOTS] < 512);
            spans[count] = span_of(scene, i, slot);
            count += spans[count] > 0;
        }
    }
    array_sort(spans, count, sizeof *spans, compare_numbers);
    found[WITH_SPAN] = (double)count;
    found[MEDIAN] = count ? (spans[(count - 1) / 2] + spans[count / 2]) / 2 : 0;
}

static bool check_real_scene(void *count, table *t, texsim_error *failure)
{
    const texsim_scene *scene = imported_file(
        shared_path(test_text("real/gltf/%s", table_text(t, NAME))), (texsim_gltf_import){0});
    double found[COLUMNS] = {0}, size = texsim_distance(scene->bounds.min, scene->bounds.max);
    measure_scene(scene, found);
    for (size_t i = INSTANCES; i < COLUMNS; i++) {
        double expected = 0;
        if (!table_optional_number(t, i, &expected, failure))
            return false;
        double tolerance = i == MEDIAN               ? 1e-5 * expected
                           : i >= MIN_X && i < SLOTS ? 1e-6 * size
                                                     : 0;
        if (fabs(found[i] - expected) > tolerance)
            return TABLE_FAIL(t, i, failure, "is %.9g here", found[i]);
    }
    assert_int_equal(scene->incomplete.unmeasured_forms, 0);
    ++*(int *)count;
    return true;
}

TEST(real_scenes_match_an_independent_implementation)
{
    static const char *const names[COLUMNS] = {
        "file",  "instances", "images", "texels", "bc7_bytes", "min_x",           "min_y",
        "min_z", "max_x",     "max_y",  "max_z",  "slots",     "slots_with_span", "median_span"};
    table_column columns[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++)
        columns[i] = (table_column){.name = names[i], .required = true};
    const table_format format = {columns, COLUMNS, .row = check_real_scene};
    int count = 0;
    assert_ok(table_read(shared_path("real/gltf/expected.tsv"), &format, &count, NULL, &error),
              &error);
    assert_int_equal(count, 19);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quad_gives_its_box_its_span_and_its_image),
        cmocka_unit_test(an_implausible_size_gets_a_hint_about_units),
        cmocka_unit_test(nodes_place_and_stretch_their_mesh),
        cmocka_unit_test(strips_and_fans_have_areas_and_lines_do_not),
        cmocka_unit_test(every_reference_of_a_material_is_a_slot),
        cmocka_unit_test(accessors_may_be_quantized_sparse_or_without_bounds),
        cmocka_unit_test(gpu_instances_each_have_a_box_and_a_span),
        cmocka_unit_test(compressed_geometry_gives_boxes_without_spans),
        cmocka_unit_test(uneven_copies_are_exact_until_there_are_too_many),
        cmocka_unit_test(a_uri_never_leads_outside_the_folder),
        cmocka_unit_test(a_link_never_leads_outside_the_folder),
        cmocka_unit_test(an_image_that_cannot_be_read_makes_the_scene_incomplete),
        cmocka_unit_test(refusals_name_the_place_and_the_cause),
        cmocka_unit_test(dds_and_ktx2_are_really_read_mip_by_mip),
        cmocka_unit_test(a_file_that_is_damaged_later_is_reported_and_changes_no_result),
        cmocka_unit_test(real_scenes_match_an_independent_implementation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
