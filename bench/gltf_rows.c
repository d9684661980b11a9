/* Importing a large glTF level: with meshes that nodes share, and with a mesh for each node. */
#include "bench.h"

#include "base/random.h"
#include "io/output.h"

#include <math.h>

#define TARGET_SECONDS 3.0

enum { NODES = 100000, TRIANGLES = 5000000, MATERIALS = 200, VERTEX_SIZE = 20, GLB_JSON_AT = 20 };

/* A PNG's header is all that the import reads: 2,048 x 2,048. */
#define IMAGE "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAACAAAAAgA"

/* Every mesh is a grid of its own, of `side` x `side` squares. */
typedef struct level_shape {
    uint32_t meshes, side;
    size_t vertex_bytes, index_bytes; /* of one mesh */
} level_shape;

static void append_grid(buffer *data, uint32_t side, rng *dice)
{
    for (uint32_t z = 0; z <= side; z++) {
        for (uint32_t x = 0; x <= side; x++) {
            const double vertex[] = {4.0 * x / side, random_between(dice, 0, 1), 4.0 * z / side,
                                     (double)x / side, (double)z / side};
            for (size_t i = 0; i < COUNT_OF(vertex); i++)
                buffer_f32(data, (float)vertex[i]);
        }
    }
    for (uint32_t square = 0; square < side * side; square++) {
        const uint32_t corners[] = {0, side + 1, 1, 1, side + 1, side + 2};
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            buffer_u16(data, (uint16_t)(square + square / side + corners[i]));
    }
}

/* One node in four is stretched, so that its area needs a sum of its own. */
static void append_nodes(buffer *json, const level_shape *shape, rng *dice)
{
    buffer_text(json, "\"scenes\":[{\"nodes\":[");
    for (uint32_t i = 0; i < NODES; i++)
        buffer_printf(json, "%s%u", i ? "," : "", i);
    buffer_text(json, "]}],\"nodes\":[");
    for (uint32_t i = 0; i < NODES; i++) {
        double x = random_between(dice, 0, 4000), z = random_between(dice, 0, 4000);
        double turn = random_between(dice, 0, 3), height = random_between(dice, 1, 2);
        buffer_printf(json,
                      "%s{\"name\":\"prop "
                      "%u\",\"mesh\":%u,\"translation\":[%.3f,0,%.3f],\"rotation\":[0,%.7f,0,%.7f],"
                      "\"scale\":[1,%.3f,1]}",
                      i ? "," : "", i, i % shape->meshes, x, z, sin(turn), cos(turn),
                      random_below(dice, 4) ? 1 : height);
    }
    buffer_text(json, "],");
}

static void append_meshes(buffer *json, const level_shape *shape)
{
    buffer_text(json, "\"meshes\":[");
    for (uint32_t i = 0; i < shape->meshes; i++)
        buffer_printf(json,
                      "%s{\"primitives\":[{\"attributes\":{\"POSITION\":%u,\"TEXCOORD_0\":%u},"
                      "\"indices\":%u,\"material\":%u}]}",
                      i ? "," : "", 3 * i, 3 * i + 1, 3 * i + 2, i % MATERIALS);
    size_t mesh_bytes = shape->vertex_bytes + shape->index_bytes,
           vertices = shape->vertex_bytes / VERTEX_SIZE;
    buffer_text(json, "],\"accessors\":[");
    for (size_t i = 0; i < shape->meshes; i++)
        buffer_printf(json,
                      "%s{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,"
                      "\"type\":\"VEC3\",\"min\":[0,0,0],\"max\":[4,1,4]},"
                      "{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":5126,\"count\":%zu,"
                      "\"type\":\"VEC2\"},"
                      "{\"bufferView\":1,\"byteOffset\":%zu,\"componentType\":5123,\"count\":%zu,"
                      "\"type\":\"SCALAR\"}",
                      i ? "," : "", i * mesh_bytes, vertices, i * mesh_bytes + 12, vertices,
                      i * mesh_bytes + shape->vertex_bytes, shape->index_bytes / 2);
    size_t size = shape->meshes * mesh_bytes;
    buffer_printf(json,
                  "],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":%d},{"
                  "\"buffer\":0,\"byteLength\":%zu}],\"buffers\":[{\"byteLength\":%zu}],",
                  size, VERTEX_SIZE, size, size);
}

/* What follows the header makes each image a different one. */
static void append_materials(buffer *json)
{
    static const char *const lists[][2] = {
        {"materials", "{\"normalTexture\":{\"index\":%u}}"},
        {"textures", "{\"source\":%u}"},
        {"images", "{\"uri\":\"" IMAGE "%04u\"}"},
    };
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        buffer_printf(json, "\"%s\":[", lists[list][0]);
        for (uint32_t i = 0; i < MATERIALS; i++) {
            buffer_printf(json, lists[list][1], i);
            buffer_text(json, i + 1 < MATERIALS ? "," : "],");
        }
    }
}

static bool write_level(const char *path, uint32_t side, texsim_error *error)
{
    level_shape shape = {TRIANGLES / (2 * side * side), side,
                         (size_t)(side + 1) * (side + 1) * VERTEX_SIZE,
                         6 * sizeof(uint16_t) * side * side};
    rng dice = {side};
    buffer file = {0};
    buffer_append(&file, "glTF\2\0\0\0\0\0\0\0\0\0\0\0JSON{", GLB_JSON_AT + 1);
    append_nodes(&file, &shape, &dice);
    append_meshes(&file, &shape);
    append_materials(&file);
    buffer_text(&file, "\"asset\":{\"version\":\"2.0\"}}");
    buffer_printf(&file, "%*s", (int)(3 - (file.size + 3) % 4), "");
    buffer_patch_u32(&file, 12, (uint32_t)(file.size - GLB_JSON_AT));
    buffer_u32(&file, (uint32_t)(shape.meshes * (shape.vertex_bytes + shape.index_bytes)));
    buffer_append(&file, "BIN", 4);
    for (uint32_t i = 0; i < shape.meshes; i++)
        append_grid(&file, side, &dice);
    buffer_patch_u32(&file, 8, (uint32_t)file.size);
    bool ok = buffer_check(&file, error) && output_put(path, buffer_span(&file), error);
    buffer_free(&file);
    return ok;
}

BENCH_ROWS(gltf)
{
    static const struct {
        uint32_t side;
        const char *what;
    } levels[] = {
        {50, "import gltf: 100,000 nodes that share 1,000 meshes, 5 million triangles"},
        {5, "import gltf: 100,000 nodes with a mesh each, 5 million triangles"},
    };
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const char *path = bench_text(b, "%s/level-%u.glb", b->work, levels[i].side);
        bench_usage usage;
        if ((b->round == 0 && !write_level(path, levels[i].side, error)) ||
            !bench_texsim(b,
                          BENCH_ARGUMENTS("import", "gltf", path, "--out",
                                          bench_text(b, "%s/level", b->work)),
                          &usage, error))
            return false;
        bench_report(b, (bench_row){levels[i].what, TEXSIM_UNIT_SECONDS, usage.seconds,
                                    .target = BENCH_UNDER, .bound = TARGET_SECONDS});
    }
    return true;
}
