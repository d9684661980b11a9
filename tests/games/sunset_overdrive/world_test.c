/* Sunset Overdrive's zones, models and materials. */
#include "base/array.h"
#include "games/sunset_overdrive/demo/asset_write.h"
#include "games/sunset_overdrive/format/asset.h"
#include "games/sunset_overdrive/format/world.h"
#include "support/damage.h"
#include "support/test.h"
#include "support/textures.h"

FUZZ_TARGET(sunset_asset);

static const char *const models[] = {"props\\Crate.model", "props/lamp.model"};
static const sunset_placement placements[] = {
    {{{2, 0, 0}, {0, 1, 0}, {0.5f, 0, 0}}, {10, 20, 30}, 1},
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {-1, 0, 0}, 0}};
static const sunset_cuboid meshes[] = {{"wall.material", {-2, 0, -1}, {2, 3, 1}, 2},
                                       {"roof.material", {-3, 3, -1}, {3, 4, 5}, 0.5f}};
static const sunset_sampler samplers[] = {{1, "own_c.texture"}, {2, ""}, {4, "extra.texture"}};

/* The asset stored, so that its fields can be changed. */
static buffer stored(uint32_t type)
{
    buffer packed = {0}, body = {0}, file = {0};
    texsim_error error;
    assert_ok(type == SUNSET_TYPE_ZONE
                  ? sunset_zone_write(&(sunset_zone){models, placements, 2, 2}, &packed, &error)
              : type == SUNSET_TYPE_MODEL
                  ? sunset_model_write(meshes, 2, &packed, &error)
                  : sunset_material_write(&(sunset_material){"a.materialgraph", samplers, 3},
                                          &packed, &error),
              &error);
    dat1 container;
    assert_ok(sunset_open_asset(buffer_span(&packed), type, &body, &container, &error), &error);
    buffer_append(&file, packed.data, SUNSET_WRAPPER_SIZE);
    buffer_append(&file, body.data, body.size);
    buffer_free(&packed);
    buffer_free(&body);
    return file;
}

static dat1 opened(const buffer *file, uint32_t type)
{
    dat1 container;
    texsim_error error;
    assert_ok(sunset_open_asset(buffer_span(file), type, &(buffer){0}, &container, &error), &error);
    return container;
}

static void change(buffer *file, uint32_t type, uint32_t tag, size_t offset, size_t size,
                   uint32_t value)
{
    dat1 container = opened(file, type);
    overwrite(file, (size_t)(dat1_section(&container, tag).data - file->data) + offset, size,
              value);
}

TEST(ids_are_the_games)
{
    assert_int_equal(sunset_asset_id("ui/textures/hud/map/minimap.texture"), 0x0D9CD9DA);
    assert_int_equal(sunset_asset_id("Levels\\\\Sunset_City\\/global_nav.zone"), 0x2CE51F8A);
    assert_int_equal(sunset_asset_id(""), 0xEDB88320);
}

TEST(a_zone_comes_back)
{
    buffer file = stored(SUNSET_TYPE_ZONE);
    dat1 container = opened(&file, SUNSET_TYPE_ZONE);
    arena memory = {0};
    sunset_zone zone;
    texsim_error error;
    assert_ok(sunset_zone_read(&container, &memory, &zone, &error), &error);
    assert_int_equal(zone.placement_count, 2);
    assert_memory_equal(zone.placements, placements, sizeof placements);
    assert_string_equal(zone.models[1], models[1]);

    container.section_count = 0;
    assert_ok(sunset_zone_read(&container, &memory, &zone, &error), &error);
    assert_int_equal(zone.placement_count, 0);
    arena_free(&memory);
    buffer_free(&file);
}

static sunset_model model_of(const buffer *file, arena *memory)
{
    dat1 container = opened(file, SUNSET_TYPE_MODEL);
    sunset_model model;
    texsim_error error;
    assert_ok(sunset_model_read(&container, memory, &model, &error), &error);
    return model;
}

TEST(a_models_spans_are_measured_from_its_triangles)
{
    buffer file = stored(SUNSET_TYPE_MODEL);
    arena memory = {0};
    sunset_model model = model_of(&file, &memory);
    assert_memory_equal(model.centre, ((float[]){0, 2, 2}), sizeof model.centre);
    assert_memory_equal(model.half_extents, ((float[]){3, 2, 3}), sizeof model.half_extents);
    assert_int_equal(model.mesh_count, 2);
    assert_string_equal(model.meshes[1].material, "roof.material");
    assert_near(model.meshes[0].span, 2, 0);
    assert_near(model.meshes[1].span, 0.5, 0);

    /* One fraction bit fewer doubles every position; the bits above the four are ignored. */
    change(&file, SUNSET_TYPE_MODEL, SUNSET_MODEL_BUILT_TAG, 0x1C, 4, 0xFFF7);
    assert_near(model_of(&file, &memory).meshes[1].span, 1, 0);
    /* As absolute indices, the roof's are the wall's. */
    change(&file, SUNSET_TYPE_MODEL, SUNSET_MODEL_MESHES_TAG, SUNSET_MESH_SIZE + 0x20, 2, 0);
    assert_near(model_of(&file, &memory).meshes[1].span, 4, 0);
    /* An infinite UV leaves nothing to measure. */
    change(&file, SUNSET_TYPE_MODEL, SUNSET_MODEL_UVS_TAG, 0, 2, 0x7C00);
    assert_near(model_of(&file, &memory).meshes[0].span, 0, 0);
    /* Only the most detailed level counts. */
    change(&file, SUNSET_TYPE_MODEL, SUNSET_MODEL_LOOKS_TAG, 0, 4, 0x00010001);
    model = model_of(&file, &memory);
    assert_int_equal(model.mesh_count, 1);
    assert_string_equal(model.meshes[0].material, "roof.material");
    arena_free(&memory);
    buffer_free(&file);
}

TEST(a_material_overrides_its_template_slot_by_slot)
{
    buffer file = stored(SUNSET_TYPE_MATERIAL);
    dat1 container = opened(&file, SUNSET_TYPE_MATERIAL);
    arena memory = {0};
    sunset_material material;
    texsim_error error;
    assert_ok(sunset_material_read(&container, &memory, &material, &error), &error);
    assert_string_equal(material.template_path, "a.materialgraph");
    const sunset_sampler defaults[] = {{1, "c.texture"}, {2, "n.texture"}, {3, "g.texture"}};
    sunset_texture_set textures;
    sunset_material_textures(&material, &(sunset_material){NULL, defaults, 3}, &textures);
    assert_int_equal(textures.count, 3);
    assert_string_equal(textures.paths[0], "own_c.texture");
    assert_string_equal(textures.paths[1], "extra.texture");
    assert_string_equal(textures.paths[2], "g.texture");
    arena_free(&memory);
    buffer_free(&file);
}

TEST(what_is_not_laid_out_as_expected_is_refused)
{
    static const struct {
        uint32_t type, tag, offset, value;
        const char *words;
    } cases[] = {
        {SUNSET_TYPE_ZONE, SUNSET_ZONE_PLACEMENTS_TAG, 4, 300,
         "instance 1: its record lies outside"},
        {SUNSET_TYPE_ZONE, SUNSET_ZONE_OBJECTS_TAG, 0x40, 3, "of kind 3"},
        {SUNSET_TYPE_ZONE, SUNSET_ZONE_OBJECTS_TAG, 0x30, 0x7FC00000, "no length"},
        {SUNSET_TYPE_ZONE, SUNSET_ZONE_OBJECTS_TAG, 0x58, 2, "names only 2"},
        {SUNSET_TYPE_ZONE, SUNSET_ZONE_MODELS_TAG, 0, 99999, "does not end"},
        {SUNSET_TYPE_MODEL, SUNSET_MODEL_BUILT_TAG, 0x10, 0xBF800000, "not those of a box"},
        {SUNSET_TYPE_MODEL, SUNSET_MODEL_LOOKS_TAG, 0, 0x00020001, "past its 2 meshes"},
        {SUNSET_TYPE_MODEL, SUNSET_MODEL_MESHES_TAG, 0x10, 25, "mesh 0: it uses a vertex past"},
        {SUNSET_TYPE_MODEL, SUNSET_MODEL_MESHES_TAG, 0x18, 73, "past the model's 72 indices"},
        {SUNSET_TYPE_MODEL, SUNSET_MODEL_MESHES_TAG, 0x20, 0x00020010, "of material 2"},
        {SUNSET_TYPE_MATERIAL, SUNSET_MATERIAL_SAMPLERS_TAG, 0, 28, "which is no .texture"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer file = stored(cases[i].type);
        change(&file, cases[i].type, cases[i].tag, cases[i].offset, 4, cases[i].value);
        texsim_error error;
        assert_refused(fuzz_sunset_asset(buffer_span(&file), &error), &error, cases[i].words);
        buffer_free(&file);
    }
}

TEST(damage_is_survived)
{
    static const uint32_t types[] = {SUNSET_TYPE_ZONE, SUNSET_TYPE_MODEL, SUNSET_TYPE_MATERIAL};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        buffer file = stored(types[i]);
        sweep_damage(sunset_asset, buffer_span(&file), CUTS_ARE_REFUSED);
        buffer_free(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_are_the_games),
        cmocka_unit_test(a_zone_comes_back),
        cmocka_unit_test(a_models_spans_are_measured_from_its_triangles),
        cmocka_unit_test(a_material_overrides_its_template_slot_by_slot),
        cmocka_unit_test(what_is_not_laid_out_as_expected_is_refused),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
