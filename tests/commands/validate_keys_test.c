/* Content keys, the index of a scene's files, and its cache. */
#include "commands/validate/key_index.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/tpf_write.h"
#include "games/sunset_overdrive/demo/texture_write.h"
#include "io/file.h"
#include "io/output.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"
#include "support/validating.h"
#include "texture/content_key.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

FUZZ_TARGET(key_cache);

#define BY_KEY CAMERA_COLUMNS "instance,key\n"

static const texsim_validate_setup plain = {0};
static uint8_t counting[200000];

static int fill_pixels(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof counting; i++)
        counting[i] = (uint8_t)(i % 251);
    return 0;
}

/* Its content is that of any other with the same `seed`. */
static texture_info texture_of(uint32_t width, uint32_t height, size_t seed)
{
    texture_info t = {PIXEL_BC1,  .width = width, .height = height,
                      .depth = 1, .layers = 1,    .mips = 2};
    t.pixels = (byte_span){counting + seed, (size_t)texture_size(&t)};
    return t;
}

static const char *row_with(const char *instance, texture_info texture)
{
    return test_text("f,0,0,0,43,%s,%s\n", instance, content_key_of(&texture).text);
}

/* tests/renderdoc/exporter_test.py expects the same two of the exporter. */
TEST(a_key_covers_the_start_of_the_top_mip_alone)
{
    texture_info small = texture_of(8, 4, 0), large = texture_of(512, 512, 0);
    assert_string_equal(content_key_of(&small).text, "8x4-cecee28802b80079");
    assert_string_equal(content_key_of(&large).text, "512x512-7faa50d37332fc3c");
}

static void write_package(const char *path, const char *name, texture_info texture, bool wrapped)
{
    texsim_error error;
    buffer tpf = {0}, dcx = {0};
    assert_ok(tpf_write(&(tpf_source){name, texture}, 1, &tpf, &error), &error);
    assert_ok(dcx_write(COMPRESSION_ZSTD, 1, buffer_span(&tpf), &dcx, &error), &error);
    scratch_write(path, buffer_span(wrapped ? &dcx : &tpf));
    buffer_free(&tpf);
    buffer_free(&dcx);
}

/* Content 1 is in two packages of a group, 2 in two groups, and 3 in both forms. The twin of
 * aet001_000 is the larger, and `again` is that package once more. */
static const char *write_install(const char *name)
{
    static const struct {
        const char *package;
        size_t full, low;
    } packages[] = {{"aet001_000", 10, 11},
                    {"aet001_001", 1, 2},
                    {"aet001_002", 1, 12},
                    {"aet002_000", 13, 2},
                    {"aet002_001", 3, 3}};
    const char *assets = "asset,full_file,low_file,pin\n";
    for (size_t i = 0; i < COUNT_OF(packages); i++) {
        const char *p = packages[i].package;
        write_package(test_text("%s/%s.tpf", name, p), test_text("%s_a", p),
                      texture_of(8, 8, packages[i].full), false);
        write_package(test_text("%s/%s_l.tpf.dcx", name, p), test_text("%s_a_l", p),
                      texture_of(i == 0 ? 16 : 8, 8, packages[i].low), true);
        assets = test_text("%s%s,%s.tpf,%s_l.tpf.dcx,\n", assets, p, p, p);
    }
    return write_scene_tables(
        name, (scene_tables){"elden-ring",
                             test_text("%sagain,aet001_000.tpf,aet001_000_l.tpf.dcx,low\n", assets),
                             "model,asset\nm,aet001_000\nm,aet001_002\nm,aet002_000\nm,aet002_001\n"
                             "twice,aet001_000\ntwice,again\n",
                             "id,border,play\n1,20,1\n",
                             test_text(INSTANCE_COLUMNS "%s%s", instance_at("i", "m", "1", 5),
                                       instance_at("j", "twice", "1", 5))});
}

TEST(a_key_names_a_form_unless_it_is_shared)
{
    const char *capture =
        test_text(BY_KEY "%s%s%s%s%s%s%s", row_with("i", texture_of(8, 8, 10)),
                  row_with("i", texture_of(16, 8, 11)), row_with("i", texture_of(8, 8, 1)),
                  row_with("i", texture_of(8, 8, 2)), row_with("i", texture_of(8, 8, 3)),
                  row_with("i", texture_of(16, 4, 10)), row_with("j", texture_of(8, 8, 10)));
    validated v = validate_table(write_install("keys"), capture, plain);
    assert_string_equal(v.verdicts, "agree too_low agree several_groups both_forms unknown_texture "
                                    "several_assets");
    assert_json(v, "index.decoded_files", "10");
}

TEST(a_name_is_looked_up_in_the_packages)
{
    validated v = validate_table(write_install("names"),
                                 CAMERA_COLUMNS "instance,texture\nf,0,0,0,43,i,aet002_001_a\n"
                                                "f,0,0,0,43,i,AET002_001_A_L\n",
                                 plain);
    assert_string_equal(v.verdicts, "agree too_low");
}

static const char *only_file_in(const char *directory)
{
    texsim_error error;
    directory_listing listing = {0};
    assert_ok(directory_list(directory, &listing, &error), &error);
    assert_int_equal(listing.entries.count, 1);
    const char *path = test_text("%s/%s", directory, listing.entries.items[0].name);
    directory_listing_free(&listing);
    return path;
}

static void backdate(const char *path)
{
    uv_fs_t request;
    assert_int_equal(uv_fs_utime(NULL, &request, path, 1e9, 1e9, NULL), 0);
    uv_fs_req_cleanup(&request);
}

TEST(the_cache_notices_a_change_that_keeps_size_and_time)
{
    const char *scene = write_install("changing");
    const char *capture = test_text(BY_KEY "%s", row_with("i", texture_of(8, 8, 10)));
    texsim_validate_setup setup = {.cache_directory = scratch_path("new/cache")};
    const char *changed = scratch_path("changing/aet001_000.tpf");
    backdate(changed);
    assert_json(validate_table(scene, capture, setup), "index.cached_files", "0");
    validated v = validate_table(scene, capture, setup);
    assert_json(v, "index.cached_files", "10");
    assert_string_equal(v.verdicts, "agree");

    uv_sleep(20); /* past a tick of the file system's clock */
    write_package("changing/aet001_000.tpf", "aet001_000_a", texture_of(8, 8, 20), false);
    backdate(changed);
    v = validate_table(scene, capture, setup);
    assert_json(v, "index.decoded_files", "1");
    assert_string_equal(v.verdicts, "unknown_texture");
    (void)only_file_in(setup.cache_directory);
}

TEST(a_damaged_cache_is_rebuilt)
{
    const char *scene = write_install("damaged");
    const char *capture = test_text(BY_KEY "%s", row_with("i", texture_of(8, 8, 10)));
    texsim_validate_setup setup = {.cache_directory = scratch_path("cache")};
    (void)validate_table(scene, capture, setup);
    const char *path = only_file_in(setup.cache_directory);
    byte_span cache = read_bytes(path);
    sweep_damage(key_cache, cache, CUTS_ARE_REFUSED);

    /* The last digit of the last key becomes another, which only the checksum can show. */
    texsim_error error;
    buffer changed = {0};
    buffer_append(&changed, cache.data, cache.size);
    uint8_t *digit = &changed.data[changed.size - 6];
    *digit = *digit == '0' ? '1' : '0';
    assert_ok(output_put(path, buffer_span(&changed), &error), &error);
    buffer_free(&changed);
    validated v = validate_table(scene, capture, setup);
    assert_string_equal(v.verdicts, "agree");
    assert_json(v, "index.cached_files", "0");
    assert_json(validate_table(scene, capture, setup), "index.cached_files", "10");
}

TEST(a_bad_package_and_an_unwritable_cache_are_warnings)
{
    const char *scene = write_install("broken");
    byte_span whole = read_bytes(scratch_path("broken/aet002_000.tpf"));
    scratch_write("broken/aet002_000.tpf", (byte_span){whole.data, whole.size - 20});
    const char *blocked = test_text("%s/cache", scratch_write_text("a file", ""));
    validated v = validate_table(scene, test_text(BY_KEY "%s", row_with("i", texture_of(8, 8, 10))),
                                 (texsim_validate_setup){.cache_directory = blocked});
    assert_string_equal(v.verdicts, "agree");
    assert_contains(v.warnings, "1 of 10 asset files cannot be indexed");
    assert_contains(v.warnings, "aet002_000.tpf");
    assert_contains(v.warnings, "not kept for the next run");
}

TEST(sunset_overdrive_has_keys_for_sd_and_hd)
{
    texsim_error error;
    texture_info sd = texture_of(128, 128, 1), hd = texture_of(512, 512, 2);
    buffer sd_file = {0}, hd_file = {0};
    assert_ok(sunset_texture_write(&sd, &hd, true, &sd_file, &error) &&
                  sunset_texture_write_hd(&hd, true, &hd_file, &error),
              &error);
    scratch_write("city/sign.texture", buffer_span(&sd_file));
    scratch_write("city/sign.hd", buffer_span(&hd_file));
    buffer_free(&sd_file);
    buffer_free(&hd_file);
    const char *scene = write_scene_tables(
        "city",
        (scene_tables){"sunset-overdrive", "asset,low_file,full_file\nsign,sign.texture,sign.hd\n",
                       "model,asset,span\nshop,sign,2\n", NULL,
                       test_text(INSTANCE_COLUMNS "%s", instance_at("i", "shop", "", 5))});
    const char *capture = test_text(BY_KEY "%s%s", row_with("i", hd), row_with("i", sd));
    assert_string_equal(validate_table(scene, capture, plain).verdicts, "agree too_low");
}

typedef struct index_case {
    key_index_setup setup;
    const char *cache_to_remove;
} index_case;

static bool build_index(void *context, texsim_error *error)
{
    const index_case *c = context;
    if (c->cache_to_remove)
        (void)remove(c->cache_to_remove);
    key_index index = {0};
    bool ok = key_index_build(&index, &c->setup, error);
    key_index_free(&index);
    return ok;
}

TEST(indexing_survives_any_failed_allocation)
{
    texsim_error error;
    texsim_scene *scene = texsim_scene_load(write_install("swept"), NULL, NULL, &error);
    assert_ok(scene, &error);
    index_case c = {.setup = {scene, scratch_path("swept cache"), .threads = 1}};
    assert_ok(build_index(&c, &error), &error);
    sweep_allocations(build_index, &c);
    c.cache_to_remove = only_file_in(c.setup.cache_directory);
    sweep_allocations(build_index, &c);
    texsim_scene_free(scene);
}

/* One instance 5 m away that uses every real package. */
static const char *write_real_scene(void)
{
    texsim_error error;
    const char *folder = shared_path("real/elden-ring/asset/aet/aet230");
    const char *assets = "asset,full_file,low_file\n", *models = "model,asset\n";
    directory_listing listing = {0};
    assert_ok(directory_list(folder, &listing, &error), &error);
    for (size_t i = 0; i < listing.entries.count; i++) {
        const char *name = test_text("%.10s", listing.entries.items[i].name);
        if (!strstr(listing.entries.items[i].name, "_l."))
            continue;
        assets = test_text("%s%s,%s/%s.tpf.dcx,%s/%s_l.tpf.dcx\n", assets, name, folder, name,
                           folder, name);
        models = test_text("%sAEG230_000,%s\n", models, name);
    }
    directory_listing_free(&listing);
    const char *instances =
        test_text(INSTANCE_COLUMNS "%s", instance_at("i", "AEG230_000", "1", 5));
    return write_scene_tables("real", (scene_tables){"elden-ring", assets, models,
                                                     "id,border,play\n1,20,1\n", instances});
}

TEST(the_real_packages_are_resolved_by_key)
{
    texsim_error error;
    const char *path = write_real_scene();
    texsim_scene *scene = texsim_scene_load(path, NULL, NULL, &error);
    key_index index = {0};
    assert_ok(scene && key_index_build(&index, &(key_index_setup){.scene = scene}, &error), &error);
    const char *capture = BY_KEY, *expected = "";
    for (size_t i = 0; i < index.textures.count; i++) {
        const indexed_texture *t = &index.textures.items[i];
        capture = test_text("%sf,0,0,0,43,i,%s\n", capture, t->key);
        expected = test_text("%s %s", expected, t->form == TEXSIM_FULL ? "agree" : "too_low");
    }
    key_index_free(&index);
    texsim_scene_free(scene);

    validated v = validate_table(path, capture, plain);
    assert_json(v, "index.decoded_files", "30");
    assert_string_equal(v.verdicts, expected + 1);
    assert_json(v, "coverage.assets", "15");
    print_message("%s textures resolved\n", json_at_path(v.json, "compared"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_covers_the_start_of_the_top_mip_alone),
        cmocka_unit_test(a_key_names_a_form_unless_it_is_shared),
        cmocka_unit_test(a_name_is_looked_up_in_the_packages),
        cmocka_unit_test(the_cache_notices_a_change_that_keeps_size_and_time),
        cmocka_unit_test(a_damaged_cache_is_rebuilt),
        cmocka_unit_test(a_bad_package_and_an_unwritable_cache_are_warnings),
        cmocka_unit_test(sunset_overdrive_has_keys_for_sd_and_hd),
        cmocka_unit_test(indexing_survives_any_failed_allocation),
        cmocka_unit_test(the_real_packages_are_resolved_by_key),
    };
    return cmocka_run_group_tests(tests, fill_pixels, NULL);
}
