/* The area of a model's triangles, in each of the ways that they can be stored. */
#include "games/elden_ring/format/flver.h"

#include "base/array.h"
#include "base/geometry.h"
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/game_paths.h"
#include "games/elden_ring/import/game_file.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "table/table.h"
#include "texture/half.h"

#include <string.h>

FUZZ_TARGET(flver_mesh);

static texsim_error error;
static flver_surface surfaces[LIMIT_MODEL_MATERIALS];

static bool measure(byte_span file)
{
    memset(surfaces, 0, sizeof surfaces);
    return flver_measure(file, surfaces, &error);
}

/* The sample has one material, two nodes, one mesh, two face sets, one buffer and one layout. */
enum {
    NODE = 0x80 + 32,
    PARENT_NODE = NODE + 128,
    MESH = PARENT_NODE + 128,
    FAR_FACES = MESH + 48,
    FACES = FAR_FACES + 32,
    VERTEX_BUFFER = FACES + 32,
    LAYOUT = VERTEX_BUFFER + 32,
    LISTS = LAYOUT + 16,
    MEMBERS = LISTS + 16,
    MEMBER_SIZE = 20,
    INDICES = MEMBERS + 3 * MEMBER_SIZE,
    VERTICES = INDICES + 12,
    STRIDE = 20,
    NO_PARENT = 0xFFFF
};

typedef struct patch {
    size_t at;
    uint32_t value;
} patch;

static void apply(const patch *patches, size_t count, buffer *file)
{
    for (size_t i = 0; i < count && patches[i].at > 0; i++)
        buffer_patch_u32(file, patches[i].at, patches[i].value);
}

static void put_node(uint16_t parent, float x, float y, float z, float turn, buffer *file)
{
    size_t start = file->size;
    buffer_zeros(file, 0x18);
    buffer_f32(file, turn);
    buffer_u32(file, parent);
    buffer_f32(file, x);
    buffer_f32(file, y);
    buffer_f32(file, z);
    buffer_align(file, start + 128);
}

/* A square of 2 m in the XY plane with one repeat on it. Its vertices name node 2, which is absent.
 * Node 0 stretches X by 3 and turns it into Y, which its parent, node 1, stretches by 5. */
static buffer square(void)
{
    static const patch fields[] = {{0x18, 1},
                                   {0x1C, 2},
                                   {0x20, 1},
                                   {0x24, 1},
                                   {0x48, 16},
                                   {0x50, 2},
                                   {0x54, 1},
                                   {MESH + 0x1C, LISTS + 4},
                                   {MESH + 0x20, 2},
                                   {MESH + 0x24, LISTS},
                                   {MESH + 0x28, 1},
                                   {MESH + 0x2C, LISTS + 8},
                                   {LISTS + 4, 1},
                                   {FAR_FACES, 1 << 24},
                                   {FAR_FACES + 8, 3},
                                   {FAR_FACES + 12, INDICES},
                                   {FACES + 8, 6},
                                   {FACES + 12, INDICES},
                                   {VERTEX_BUFFER + 8, STRIDE},
                                   {VERTEX_BUFFER + 12, 4},
                                   {VERTEX_BUFFER + 0x1C, VERTICES},
                                   {LAYOUT, 3},
                                   {LAYOUT + 12, MEMBERS},
                                   {MEMBERS + 8, 0x02},
                                   {MEMBERS + MEMBER_SIZE + 8, 0x11},
                                   {MEMBERS + MEMBER_SIZE + 12, 3},
                                   {MEMBERS + 2 * MEMBER_SIZE + 8, 0x15},
                                   {MEMBERS + 2 * MEMBER_SIZE + 12, 5}};
    static const uint16_t indices[] = {0, 1, 2, 3, 2, 1};
    buffer file = {0};
    buffer_append(&file, "FLVER\0L\0\x1A\0\2", 12);
    buffer_align(&file, NODE);
    put_node(1, 3, 1, 1, (float)(90 * RADIANS_PER_DEGREE), &file);
    put_node(NO_PARENT, 1, 5, 1, 0, &file);
    buffer_align(&file, INDICES);
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        buffer_u16(&file, indices[i]);
    for (unsigned i = 0; i < 4; i++) {
        buffer_f32(&file, i & 1 ? 2.0F : 0.0F);
        buffer_f32(&file, i & 2 ? 2.0F : 0.0F);
        buffer_f32(&file, 0);
        buffer_u32(&file, 2 << 24);
        buffer_u16(&file, (uint16_t)(i & 1 ? -2048 : 0));
        buffer_u16(&file, i & 2 ? 2048 : 0);
    }
    apply(fields, COUNT_OF(fields), &file);
    return file;
}

#define NODE_OF_ALL(node) \
    {VERTICES + 12, (node) << 24}, {VERTICES + STRIDE + 12, (node) << 24}, \
        {VERTICES + 2 * STRIDE + 12, (node) << 24}, \
    { \
        VERTICES + 3 * STRIDE + 12, (node) << 24 \
    }

TEST(adds_up_the_nearest_faces_in_model_space)
{
    static const struct {
        patch patches[5];
        uint64_t triangles;
        double area, uv_area;
    } cases[] = {
        /* an absent node */
        {{{0}}, 2, 4, 1},
        /* a node and its parent */
        {{NODE_OF_ALL(0)}, 2, 4 * 15, 1},
        /* a palette */
        {{NODE_OF_ALL(0), {MESH + 0x14, 1}}, 2, 4 * 5, 1},
        /* a skinned mesh */
        {{NODE_OF_ALL(0), {MESH, 1}}, 2, 4, 1},
        /* the mesh's node */
        {{{MEMBERS + MEMBER_SIZE + 8, 0x14}, {MESH + 0x10, 1}}, 2, 4 * 5, 1},
        /* a strip */
        {{{FACES + 4, 1}, {FACES + 8, 4}}, 2, 4, 1},
        /* a strip's restart */
        {{{FACES + 4, 1}, {INDICES + 4, 0xFFFF0002}}, 1, 2, 0.5},
        /* 32-bit indices */
        {{{FACES + 0x18, 32}, {FACES + 8, 3}, {INDICES, 0}, {INDICES + 4, 1}, {INDICES + 8, 3}},
         1,
         2,
         0.5},
        /* only distant and blurred faces */
        {{{FACES, 1U << 31}}, 0, 0, 0},
        /* a member of unknown size */
        {{{MEMBERS + MEMBER_SIZE + 8, 0x77}}, 0, 0, 0},
        /* blend weights for a UV */
        {{{MEMBERS + 2 * MEMBER_SIZE + 8, 0x13}}, 0, 0, 0},
        /* a member that takes no bytes */
        {{{MEMBERS + MEMBER_SIZE, 0x8000U << 16}, {MESH, 1}}, 2, 4, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer file = square();
        apply(cases[i].patches, COUNT_OF(cases[i].patches), &file);
        assert_ok(measure(buffer_span(&file)), &error);
        assert_int_equal(surfaces[0].triangles, cases[i].triangles);
        assert_near(surfaces[0].area, cases[i].area, 1e-5);
        assert_near(surfaces[0].uv_area, cases[i].uv_area, 0);
        double span = cases[i].uv_area > 0 ? sqrt(cases[i].area / cases[i].uv_area) : 0;
        assert_near(flver_surface_span(&surfaces[0]), span, 1e-5);
        sweep_damage(flver_mesh, buffer_span(&file), i == 0 ? CUTS_ARE_REFUSED : CUTS_MAY_PASS);
        buffer_free(&file);
    }
}

TEST(finds_a_speedtree_in_its_half_floats)
{
    static const patch fields[] = {{0x68, 0x8000U << 16},
                                   {VERTEX_BUFFER + 8, 16},
                                   {LAYOUT, 2},
                                   {MEMBERS + 8, 0x2E},
                                   {MEMBERS + 12, 5},
                                   {MEMBERS + 16, 2},
                                   {MEMBERS + MEMBER_SIZE + 8, 0x2E},
                                   {MEMBERS + MEMBER_SIZE + 12, 5},
                                   {MEMBERS + MEMBER_SIZE + 16, 3}};
    buffer file = square();
    apply(fields, COUNT_OF(fields), &file);
    file.size = VERTICES;
    for (unsigned i = 0; i < 4; i++) {
        const float values[] = {i & 1 ? 6.0F : 0.0F, i & 2 ? 6.0F : 0.0F, 0, 9,
                                i & 1 ? 2.0F : 0.0F, i & 2 ? 2.0F : 0.0F, 9, 9};
        for (size_t j = 0; j < COUNT_OF(values); j++)
            buffer_u16(&file, half_from_float(values[j]));
    }
    assert_ok(measure(buffer_span(&file)), &error);
    assert_near(flver_surface_span(&surfaces[0]), 3, 0);
    sweep_damage(flver_mesh, buffer_span(&file), CUTS_ARE_REFUSED);
    buffer_free(&file);
}

TEST(names_what_is_wrong_with_a_mesh)
{
    static const struct {
        patch patches[5];
        const char *words;
    } cases[] = {{{{INDICES, 4}}, "mesh 0: a triangle names vertex 4, and the mesh has 4"},
                 {{{FACES + 8, 1000}}, "its indices run past the end"},
                 {{{FACES + 0x18, 8}}, "8 bits"},
                 {{{LISTS + 4, 2}}, "names face set 2"},
                 {{{VERTEX_BUFFER + 12, 5}}, "ends inside its vertices"},
                 {{{VERTEX_BUFFER + 8, 16}}, "cannot hold its members"},
                 {{{LAYOUT, UINT32_MAX}}, "far more data than the file holds"},
                 {{NODE_OF_ALL(0), {PARENT_NODE + 0x1C, 0}}, "form a loop"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer file = square();
        apply(cases[i].patches, COUNT_OF(cases[i].patches), &file);
        assert_refused(measure(buffer_span(&file)), &error, cases[i].words);
        assert_near(flver_surface_span(&surfaces[0]), 0, 0);
        buffer_free(&file);
    }
}

TEST(a_damaged_mesh_costs_only_its_own_material)
{
    static const flver_material materials[] = {{"a", {NULL, 0}}, {"b", {NULL, 0}}};
    flver model = {
        .materials = materials, .material_count = 2, .spans = (const double[]){0.25, 12}};
    buffer file = {0};
    assert_ok(flver_write(&model, &file, &error), &error);
    assert_ok(measure(buffer_span(&file)), &error);
    assert_near(flver_surface_span(&surfaces[1]), 12, 0);
    file.size--;
    assert_refused(measure(buffer_span(&file)), &error, "mesh 1");
    assert_near(flver_surface_span(&surfaces[0]), 0.25, 0);
    assert_near(flver_surface_span(&surfaces[1]), 0, 0);
    buffer_free(&file);
}

/* The real models. */

typedef struct real_binder {
    game_reader reader;
    byte_span bytes;
    binder archive;
} real_binder;

static void open_real(real_binder *real, const char *relative)
{
    const char *path = shared_path(test_text("real/elden-ring/%s", relative));
    binder_free(&real->archive);
    assert_ok(game_file_read(&real->reader, path, &real->bytes, &error), &error);
    assert_ok(binder_parse(real->bytes, &real->archive, &error), &error);
}

/* Empty if the binder has no such member. */
static byte_span member_named(const real_binder *real, const char *stem, const char *extension)
{
    for (uint32_t i = 0; i < real->archive.member_count; i++) {
        const binder_member *member = &real->archive.members[i];
        if (strstr(member->name, extension) && strcmp(game_stem(member->name).text, stem) == 0)
            return (byte_span){real->bytes.data + member->offset, member->stored_size};
    }
    return (byte_span){0};
}

enum { MODEL, MATERIAL, DEFINITION, TRIANGLES, AREA, UV_AREA, TEXTURE, TILING_FROM, TILING, SPAN };

typedef struct real_files {
    real_binder model, materials[3];
    arena memory;
    const char *material; /* that the row before was of */
    uint64_t matched;     /* a bit for each of its slots */
    size_t rows;
} real_files;

static void assert_cell(table *t, size_t column, double value)
{
    double expected = 0;
    assert_ok(table_optional_number(t, column, &expected, &error), &error);
    assert_near(value, expected, expected * 1e-5);
}

static void check_slot(real_files *real, table *t, const flver_material *material, double span)
{
    static const char *const sources[] = {"none", "sampler", "groups", "guess"};
    matbin definition = {0};
    for (size_t i = 0; i < COUNT_OF(real->materials) && !definition.tilings; i++) {
        byte_span bytes = member_named(&real->materials[i], table_text(t, DEFINITION), ".matbin");
        assert_ok(bytes.size == 0 || matbin_parse(bytes, &real->memory, &definition, &error),
                  &error);
    }
    material_slot slots[2 * LIMIT_MATERIAL_SAMPLERS];
    size_t count = material_slots(&definition, material->samplers, slots);
    if (table_is_empty(t, TEXTURE)) {
        assert_int_equal(count, 0);
        return;
    }
    /* The table lists the slots in another order. */
    size_t i = 0;
    while (i < count && (real->matched >> i & 1 ||
                         strcmp(game_stem(slots[i].path).text, table_text(t, TEXTURE)) != 0))
        i++;
    assert_true(i < count && count < 64);
    real->matched |= UINT64_C(1) << i;
    const material_slot *slot = &slots[i];
    assert_string_equal(sources[slot->tiling_from], table_text(t, TILING_FROM));
    assert_cell(t, TILING, slot->tiling);
    assert_cell(t, SPAN, span / slot->tiling);
}

static bool check_row(void *context, table *t, texsim_error *failure)
{
    real_files *real = context;
    const char *name = table_text(t, MODEL),
               *key = test_text("%s %s", name, table_text(t, MATERIAL));
    if (strcmp(key, real->material) != 0) {
        open_real(&real->model, game_model_path(name).text);
        assert_ok(measure(member_named(&real->model, name, ".flver")), &error);
        real->material = key;
        real->matched = 0;
    }
    int64_t number;
    flver model;
    if (!table_integer(t, MATERIAL, &number, failure) ||
        !flver_parse(member_named(&real->model, name, ".flver"), &real->memory, &model, failure))
        return false;
    assert_cell(t, TRIANGLES, (double)surfaces[number].triangles);
    assert_cell(t, AREA, surfaces[number].area);
    assert_cell(t, UV_AREA, surfaces[number].uv_area);
    assert_int_equal(model.material_numbers[number], number);
    check_slot(real, t, &model.materials[number], flver_surface_span(&surfaces[number]));
    real->rows++;
    return true;
}

TEST(the_real_models_have_their_expected_spans)
{
    static const table_column columns[] = {
        {.name = "model"},  {.name = "material"}, {.name = "definition"}, {.name = "triangles"},
        {.name = "area"},   {.name = "uv_area"},  {.name = "texture"},    {.name = "tiling_from"},
        {.name = "tiling"}, {.name = "span"}};
    static const char *const binders[] = {"allmaterial", "allmaterial_dlc01", "allmaterial_dlc02"};
    const char *expected = shared_path("real/elden-ring-expected/spans.tsv");
    real_files real = {.material = ""};
    for (size_t i = 0; i < COUNT_OF(binders); i++)
        open_real(&real.materials[i], game_material_binder_path(binders[i]).text);
    table_format format = {.columns = columns, .column_count = COUNT_OF(columns), .row = check_row};
    assert_ok(table_read(expected, &format, &real, NULL, &error), &error);
    assert_int_equal(real.rows, 46);

    for (size_t i = 0; i <= COUNT_OF(binders); i++) {
        real_binder *open = i < COUNT_OF(binders) ? &real.materials[i] : &real.model;
        binder_free(&open->archive);
        game_reader_free(&open->reader);
    }
    arena_free(&real.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adds_up_the_nearest_faces_in_model_space),
        cmocka_unit_test(finds_a_speedtree_in_its_half_floats),
        cmocka_unit_test(names_what_is_wrong_with_a_mesh),
        cmocka_unit_test(a_damaged_mesh_costs_only_its_own_material),
        cmocka_unit_test(the_real_models_have_their_expected_spans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
