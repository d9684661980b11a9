/* Writing the demo's level as glTF. Its textures are DDS files, and each has a small PNG as its
 * fallback, so that any glTF viewer shows the level. */
#include "base/error.h"
#include "base/geometry.h"
#include "draw/png.h"
#include "games/per_mip/demo/town.h"
#include "io/gltf.h"
#include "io/output.h"
#include "io/parallel.h"
#include "texture/dds.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define BUFFER_FILE "level.bin"
#define FOV_DEGREES 50.0

enum { MAPS = 2, FALLBACK_SIDE = 128, MOST_SIDES = 12, NAME_SIZE = 64 };
enum { DDS_FILE, PNG_FILE, FILE_KINDS }; /* the images of one texture, in order */

typedef struct level_writer {
    buffer data;
    json_t *views, *accessors;
} level_writer;

/* Gives the index of a new accessor, for the floats from `start` to the end of the data. */
static json_t *add_accessor(level_writer *w, size_t start, const char *type, size_t width,
                            json_t *bounds)
{
    size_t index = json_array_size(w->accessors), size = w->data.size - start;
    w->views =
        json_appended(w->views, json_pack("{s:i, s:o, s:o}", "buffer", 0, "byteOffset",
                                          json_count(start), "byteLength", json_count(size)));
    json_t *accessor =
        json_with(json_with(bounds, "bufferView", json_count(index)), "type", json_string(type));
    accessor = json_with(json_with(accessor, "componentType", json_integer(GLTF_F32)), "count",
                         json_count(size / sizeof(float) / width));
    w->accessors = json_appended(w->accessors, accessor);
    return json_count(index);
}

static json_t *point_json(texsim_vec3 p)
{
    return json_pack("[f, f, f]", (double)(float)p.x, (double)(float)p.y, (double)(float)p.z);
}

static void append_point(buffer *data, texsim_vec3 p)
{
    buffer_f32(data, (float)p.x);
    buffer_f32(data, (float)p.y);
    buffer_f32(data, (float)p.z);
}

/* Solids. */

typedef struct vertex {
    texsim_vec3 position;
    double u, v; /* metres */
} vertex;

typedef struct triangles {
    vertex vertices[12 * MOST_SIDES];
    size_t count;
} triangles;

static void add_triangle(triangles *list, vertex a, vertex b, vertex c)
{
    list->vertices[list->count++] = a;
    list->vertices[list->count++] = b;
    list->vertices[list->count++] = c;
}

/* Counter-clockwise, seen from above. */
static texsim_vec3 corner(const town_solid *solid, uint32_t index, bool on_top)
{
    double angle = (index + 0.5) * 360 / solid->sides * RADIANS_PER_DEGREE;
    double reach = solid->sides == 4 ? sqrt(0.5) : 0.5;
    texsim_vec3 offset = {reach * cos(angle) * solid->size.x * (on_top ? solid->top_x : 1),
                          on_top ? solid->size.y : 0,
                          -reach * sin(angle) * solid->size.z * (on_top ? solid->top_z : 1)};
    return vec3_rounded(vec3_add(solid->base, offset), MILLIONTHS);
}

/* The texture goes on round the solid from `*u`, and is not stretched. */
static void add_side(triangles *list, const town_solid *solid, uint32_t side, double *u)
{
    const texsim_vec3 corners[] = {corner(solid, side, false), corner(solid, side + 1, false),
                                   corner(solid, side + 1, true), corner(solid, side, true)};
    double width = texsim_distance(corners[0], corners[1]);
    texsim_vec3 along = vec3_scale(vec3_subtract(corners[1], corners[0]), 1 / width);
    vertex quad[4];
    for (size_t i = 0; i < 4; i++) {
        texsim_vec3 offset = vec3_subtract(corners[i], corners[0]);
        double across = vec3_dot(offset, along);
        quad[i] =
            (vertex){corners[i], *u + across, -texsim_distance(offset, vec3_scale(along, across))};
    }
    add_triangle(list, quad[0], quad[1], quad[2]);
    if (texsim_distance(corners[2], corners[3]) > 0)
        add_triangle(list, quad[0], quad[2], quad[3]);
    *u += width;
}

/* The top, or the underside. */
static void add_cap(triangles *list, const town_solid *solid, bool on_top)
{
    for (uint32_t i = 2; i < solid->sides; i++) {
        const uint32_t fan[] = {0, on_top ? i - 1 : i, on_top ? i : i - 1};
        for (size_t k = 0; k < COUNT_OF(fan); k++) {
            texsim_vec3 p = corner(solid, fan[k], on_top);
            list->vertices[list->count++] = (vertex){p, p.x, p.z};
        }
    }
}

static json_t *primitive_json(level_writer *w, const town_solid *solid)
{
    assert(solid->sides <= MOST_SIDES);
    triangles list = {.count = 0};
    double u = 0;
    for (uint32_t side = 0; side < solid->sides; side++)
        add_side(&list, solid, side, &u);
    if (solid->top_x * solid->top_z > 0)
        add_cap(&list, solid, true);
    if (solid->base.y > 0)
        add_cap(&list, solid, false);

    size_t start = w->data.size;
    texsim_box box = {list.vertices[0].position, list.vertices[0].position};
    for (const vertex *v = list.vertices; v < list.vertices + list.count; v++) {
        append_point(&w->data, v->position);
        box = box_union(box, (texsim_box){v->position, v->position});
    }
    json_t *positions = add_accessor(
        w, start, "VEC3", 3,
        json_pack("{s:o, s:o}", "min", point_json(box.min), "max", point_json(box.max)));
    start = w->data.size;
    for (const vertex *v = list.vertices; v < list.vertices + list.count; v++) {
        buffer_f32(&w->data, (float)(v->u / town_surfaces[solid->surface].span));
        buffer_f32(&w->data, (float)(v->v / town_surfaces[solid->surface].span));
    }
    json_t *uvs = add_accessor(w, start, "VEC2", 2, json_object());
    return json_pack("{s:{s:o, s:o}, s:i}", "attributes", "POSITION", positions, "TEXCOORD_0", uvs,
                     "material", (int)solid->surface);
}

static json_t *meshes_json(level_writer *w)
{
    json_t *meshes = json_array();
    for (const town_mesh *mesh = town_meshes; mesh < town_meshes + town_mesh_count; mesh++) {
        json_t *primitives = json_array();
        for (const town_solid *solid = mesh->solids; solid->sides; solid++)
            primitives = json_appended(primitives, primitive_json(w, solid));
        meshes = json_appended(
            meshes, json_pack("{s:s, s:o}", "name", mesh->name, "primitives", primitives));
    }
    return meshes;
}

/* Nodes. The first is the camera. */

static json_t *with_nodes(json_t *level, const town_nodes *placed)
{
    json_t *roots = json_pack("[i]", 0);
    json_t *nodes = json_pack("[{s:s, s:i, s:o}]", "name", "walk", "camera", 0, "translation",
                              point_json(town_flight[0].position));
    for (size_t i = 0; i < placed->count; i++) {
        const town_node *n = &placed->items[i];
        double half_turn = n->heading * RADIANS_PER_DEGREE / 2, scale = rounded_to(n->scale, 100);
        roots = json_appended(roots, json_count(i + 1));
        nodes = json_appended(
            nodes,
            json_pack("{s:o, s:i, s:[f, f, f], s:[f, f, f, f], s:[f, f, f]}", "name",
                      json_sprintf("%s_%u", town_meshes[n->mesh].name, (unsigned)i + 1), "mesh",
                      (int)n->mesh, "translation", rounded_to(n->x, 100), 0.0,
                      rounded_to(n->z, 100), "rotation", 0.0, rounded_to(sin(half_turn), 1e7), 0.0,
                      rounded_to(cos(half_turn), 1e7), "scale", scale, scale, scale));
    }
    return json_with(json_with(level, "nodes", nodes), "scenes",
                     json_pack("[{s:o}]", "nodes", roots));
}

/* The camera looks the way that it goes. */
static json_t *animations_json(level_writer *w)
{
    size_t start = w->data.size, last = town_flight_count - 1;
    for (size_t i = 0; i <= last; i++)
        buffer_f32(&w->data, (float)town_flight[i].time);
    json_t *times = add_accessor(
        w, start, "SCALAR", 1,
        json_pack("{s:[f], s:[f]}", "min", town_flight[0].time, "max", town_flight[last].time));
    start = w->data.size;
    for (size_t i = 0; i <= last; i++)
        append_point(&w->data, town_flight[i].position);
    json_t *places = add_accessor(w, start, "VEC3", 3, json_object());
    start = w->data.size;
    for (size_t i = 0; i <= last; i++) {
        texsim_vec3 way = vec3_subtract(town_flight[MIN(i + 1, last)].position,
                                        town_flight[i ? i - 1 : 0].position);
        double half_turn = atan2(-way.x, -way.z) / 2;
        append_point(&w->data, (texsim_vec3){0, sin(half_turn), 0});
        buffer_f32(&w->data, (float)cos(half_turn));
    }
    json_t *turns = add_accessor(w, start, "VEC4", 4, json_object());
    return json_pack("[{s:[{s:O, s:o}, {s:o, s:o}], s:[{s:i, s:{s:i, s:s}}, {s:i, s:{s:i, s:s}}]}]",
                     "samplers", "input", times, "output", places, "input", times, "output", turns,
                     "channels", "sampler", 0, "target", "node", 0, "path", "translation",
                     "sampler", 1, "target", "node", 0, "path", "rotation");
}

/* Textures. Each surface has its colour map, and then its normal map. */

typedef struct file_name {
    char text[NAME_SIZE];
} file_name;

static file_name image_name(size_t texture, int kind)
{
    file_name name;
    snprintf(name.text, sizeof name.text, "textures/%s%s.%s", town_surfaces[texture / MAPS].name,
             texture % MAPS ? "_normal" : "", kind == DDS_FILE ? "dds" : "png");
    return name;
}

static json_t *with_materials(json_t *level)
{
    json_t *materials = json_array(), *textures = json_array(), *images = json_array();
    for (int i = 0; i < (int)town_surface_count; i++)
        materials = json_appended(
            materials, json_pack("{s:s, s:{s:{s:i}, s:i}, s:{s:i}}", "name", town_surfaces[i].name,
                                 "pbrMetallicRoughness", "baseColorTexture", "index", MAPS * i,
                                 "metallicFactor", 0, "normalTexture", "index", MAPS * i + 1));
    for (int i = 0; i < MAPS * (int)town_surface_count; i++) {
        textures = json_appended(textures, json_pack("{s:i, s:{s:{s:i}}}", "source",
                                                     FILE_KINDS * i + PNG_FILE, "extensions",
                                                     "MSFT_texture_dds", "source",
                                                     FILE_KINDS * i + DDS_FILE));
        for (int kind = 0; kind < FILE_KINDS; kind++)
            images =
                json_appended(images, json_pack("{s:s}", "uri", image_name((size_t)i, kind).text));
    }
    return json_with(json_with(json_with(level, "materials", materials), "textures", textures),
                     "images", images);
}

static bool paint_files(void *files, size_t index, uint32_t worker, texsim_error *error)
{
    (void)worker;
    buffer *own = (buffer *)files + FILE_KINDS * index;
    const town_surface *surface = &town_surfaces[index / MAPS];
    bool is_normal = index % MAPS;
    paint_recipe recipe = {surface->material, is_normal ? PAINT_NORMAL : PAINT_ALBEDO, index / MAPS,
                           is_normal ? surface->side / 2 : surface->side};
    buffer pixels = {0};
    texture_info texture;
    image fallback = {0};
    bool ok = paint_texture(&recipe, is_normal ? PIXEL_BC5 : PIXEL_BC1, &pixels, &texture, error) &&
              dds_write(&texture, &own[DDS_FILE], error);
    recipe.side = FALLBACK_SIDE;
    ok = ok && paint_image(&recipe, &fallback, error) &&
         image_encode_png(&fallback, &own[PNG_FILE], error);
    image_free(&fallback);
    buffer_free(&pixels);
    return ok;
}

static bool put_textures(output_set *out, const texsim_monitor *monitor, texsim_error *error)
{
    size_t textures = MAPS * town_surface_count;
    buffer *files = array_new(FILE_KINDS * textures, sizeof *files, error);
    parallel_work work = {
        .task = "painting the level", .count = textures, .context = files, .job = paint_files};
    bool ok = files && parallel_run(&work, monitor, error);
    for (size_t i = 0; files && i < FILE_KINDS * textures; i++) {
        ok = ok && output_set_put(out, image_name(i / FILE_KINDS, (int)(i % FILE_KINDS)).text,
                                  buffer_span(&files[i]), error);
        buffer_free(&files[i]);
    }
    free(files);
    return ok;
}

static bool put_level(output_set *out, const town_nodes *placed, texsim_error *error)
{
    level_writer w = {.views = json_array(), .accessors = json_array()};
    json_t *level =
        json_pack("{s:{s:s, s:s}, s:[s], s:i, s:[{s:s, s:{s:f, s:f}}]}", "asset", "version", "2.0",
                  "generator", "texsim demo", "extensionsUsed", "MSFT_texture_dds", "scene", 0,
                  "cameras", "type", "perspective", "perspective", "yfov",
                  FOV_DEGREES * RADIANS_PER_DEGREE, "znear", 0.1);
    level = json_with(with_materials(with_nodes(level, placed)), "meshes", meshes_json(&w));
    level = json_with(level, "animations", animations_json(&w));
    level = json_with(json_with(level, "accessors", w.accessors), "bufferViews", w.views);
    level = json_with(
        level, "buffers",
        json_pack("[{s:s, s:o}]", "uri", BUFFER_FILE, "byteLength", json_count(w.data.size)));
    char *text = json_take_text(level, error);
    bool ok = text && buffer_check(&w.data, error) &&
              output_set_put(out, BUFFER_FILE, buffer_span(&w.data), error) &&
              output_set_put(out, TOWN_FILE, span_of_text(text), error);
    free(text);
    buffer_free(&w.data);
    return ok;
}

bool town_write(const char *folder, const texsim_monitor *monitor, texsim_error *error)
{
    town_nodes placed = {0};
    output_set *out = output_set_create(folder, error);
    bool ok = out && town_lay_out(&placed, error) && put_textures(out, monitor, error) &&
              put_level(out, &placed, error) && output_set_commit(out, error);
    output_set_free(out);
    free(placed.items);
    return ok;
}
