/* Inspecting files that the suite writes. */
#include "games/elden_ring/format/binder.h"
#include "games/elden_ring/format/dcx_write.h"
#include "games/elden_ring/format/tpf_write.h"
#include "games/sunset_overdrive/demo/texture_write.h"
#include "io/file.h"
#include "io/json.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/ktx2_writer.h"
#include "support/sample_bytes.h"
#include "support/test.h"
#include "support/textures.h"
#include "support/warnings.h"
#include "texsim/inspect.h"
#include "texture/dds.h"

#include <string.h>

static warning_log warnings;
static texsim_error error;

static const char *saved(const char *name, buffer file)
{
    const char *path = scratch_write(name, buffer_span(&file));
    buffer_free(&file);
    return path;
}

static const char *wrapped(const char *name, byte_span content)
{
    buffer file = {0};
    assert_ok(dcx_write(COMPRESSION_ZSTD, COMPRESS_FAST, content, &file, &error), &error);
    return saved(name, file);
}

/* One grey, in mips down to one texel. */
static texture_info grey(uint32_t side, uint8_t level)
{
    texture_info texture = {PIXEL_R8, .width = side, side, 1, 1, pixel_full_mip_count(side), {0}};
    buffer pixels = {0};
    while (pixels.size < texture_size(&texture))
        buffer_u8(&pixels, level);
    texture.pixels = read_bytes(saved("pixels", pixels));
    return texture;
}

static const char *package(const char *name, const tpf_source *sources, size_t count)
{
    buffer file = {0};
    assert_ok(tpf_write(sources, count, &file, &error), &error);
    return saved(name, file);
}

static const char *dds(const char *name, texture_info texture)
{
    buffer file = {0};
    assert_ok(dds_write(&texture, &file, &error), &error);
    return saved(name, file);
}

/* The SD half, of a texture whose HD stream is at `hd_name` if that is not NULL. */
static const char *halves(const char *sd_name, const char *hd_name, bool compress)
{
    texture_info sd = grey(4, 110), whole = grey(16, 100), hd = texture_mip_range(&whole, 0, 2);
    buffer file = {0}, stream = {0};
    assert_ok(sunset_texture_write(&sd, &hd, compress, &file, &error) &&
                  sunset_texture_write_hd(&hd, compress, &stream, &error),
              &error);
    saved(hd_name ? hd_name : "unused", stream);
    return saved(sd_name, file);
}

static texsim_inspect_options drawing(const char *folder)
{
    texsim_inspect_options options = texsim_inspect_options_default();
    options.png = folder ? scratch_path(folder) : NULL;
    return options;
}

static const char *described(const char *path, texsim_inspect_options options)
{
    char *text = texsim_inspect(path, &options, warning_log_start(&warnings), &error);
    assert_ok(text, &error);
    const char *kept = test_text("%s", text);
    texsim_text_free(text);
    return kept;
}

static void refused(const char *path, texsim_inspect_options options, const char *words)
{
    assert_refused(texsim_inspect(path, &options, NULL, &error), &error, words);
}

static rgba texel_in(const char *name, uint32_t x, uint32_t y)
{
    image picture = read_png(scratch_path(name));
    rgba texel = *image_at(&picture, x, y);
    image_free(&picture);
    return texel;
}

TEST(a_package_is_described_and_unwrapped)
{
    byte_span tpf = read_bytes(package("a.tpf", &(tpf_source){"wall", grey(8, 1)}, 1));
    const char *path = wrapped("a.tpf.dcx", tpf);
    texsim_inspect_options options = drawing(NULL);
    /* The key ends in zlib's CRC-32 and Adler-32 of 64 ones. */
    assert_contains(
        described(path, options),
        "  name  format  srgb  shape  width  height  slices  mips  size  key\n"
        "  wall  R8      no    2D     8      8       1       4     85 B  8x8-0bcd6aaf08600041\n");
    options.json = true;
    options.raw = scratch_path("raw");
    json_t *facts = json_parse(span_of_text(described(path, options)), &error);
    const char *kind, *tag;
    int format, size, bytes;
    assert_int_equal(json_unpack(facts, "{s:i, s:s, s:s, s:i, s:[{s:i}]}", "format", &format,
                                 "kind", &kind, "dcx", &tag, "decoded_bytes", &size, "textures",
                                 "bytes", &bytes),
                     0);
    assert_string_equal(test_text("%d %s %s %d", format, kind, tag, bytes), "1 tpf ZSTD 85");
    assert_int_equal(size, tpf.size);
    json_decref(facts);
    assert_same_bytes(read_bytes(options.raw), tpf);
}

TEST(raw_undoes_a_wrapper_whatever_it_holds)
{
    const char *damaged = wrapped("damaged.dcx", (byte_span){(const uint8_t *)"TPF\0\1", 5});
    texsim_inspect_options options = drawing(NULL);
    refused(damaged, options, "ends inside the TPF header");
    refused(scratch_write_text("notes.txt", "notes"), options, "not a kind of file");
    refused(scratch_write_text("empty", ""), options, "empty");
    assert_contains(described(wrapped("map.dcx", span_of_text("MSB ")), options), "other");
    options.raw = scratch_path("raw");
    described(damaged, options);
    assert_int_equal(read_bytes(options.raw).size, 5);
    assert_contains(warnings.text, "bytes are still written");
}

TEST(names_inside_a_file_stay_in_the_folder_and_apart)
{
    texture_info texture = grey(1, 9);
    const tpf_source sources[] = {{"../../up", texture},
                                  {"C:\\x\\UP", texture},
                                  {"..", texture},
                                  {"", texture},
                                  {"a:b\033[2J", texture}};
    const char *text = described(package("names.tpf", sources, 5), drawing("names/out"));
    assert_contains(text, "a:b\\x1");
    directory_listing listing = {0};
    assert_ok(directory_list(scratch_path("names/out"), &listing, &error), &error);
    static const char *const expected[] = {"UP~2.png", "_..png", "a_b_[2J.png", "unnamed.png",
                                           "up.png"};
    assert_int_equal(listing.entries.count, 5);
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(file_examine(scratch_path(test_text("names/out/%s", expected[i]))).kind,
                         FILE_REGULAR);
    directory_listing_free(&listing);
}

TEST(a_cube_is_a_cross_or_the_chosen_place)
{
    uint8_t levels[2 * 6 * 5];
    for (size_t i = 0; i < sizeof levels; i++)
        levels[i] = (uint8_t)i;
    const char *path = dds("sky.dds", (texture_info){PIXEL_R8, false, TEXTURE_CUBE, 2, 2, 1, 2, 2,
                                                     .pixels = {levels, sizeof levels}});
    texsim_inspect_options options = drawing("cube");
    described(path, options);
    assert_int_equal(texel_in("cube/sky.png", 0, 0).a, 0);
    assert_int_equal(texel_in("cube/sky.png", 2, 0).r, 2 * 5);
    assert_int_equal(texel_in("cube/sky.png", 6, 2).r, 5 * 5);
    options.mip = 1;
    options.face = 3;
    options.slice = 1;
    described(path, options);
    assert_int_equal(texel_in("cube/sky.mip1.face3.slice1.png", 0, 0).r, 9 * 5 + 4);
}

TEST(a_choice_that_leaves_nothing_is_refused)
{
    const char *path =
        package("two.tpf", (tpf_source[]){{"big", grey(8, 1)}, {"small", grey(2, 1)}}, 2);
    texsim_inspect_options options = drawing("choice");
    options.mip = 4;
    refused(path, options, "there is no mip 4");
    assert_int_equal(file_examine(options.png).kind, FILE_ABSENT);
    options.mip = 3;
    assert_contains(described(path, options), "big.mip3.png");
    assert_contains(warnings.text, "small: there is no mip 3; the last is 1");
    options.only = "B*";
    described(path, options);
    assert_int_equal(warnings.count, 0);
    options.only = "x";
    refused(path, options, "no name matches 'x'");
}

/* A difference of 10 levels everywhere is 20 log10(255 / 10) dB. */
TEST(two_forms_are_compared_in_either_order)
{
    const char *full = package("p.tpf", &(tpf_source){"wall", grey(8, 100)}, 1);
    const char *low = package("p_l.tpf", &(tpf_source){"WALL_l", grey(2, 110)}, 1);
    texsim_inspect_options options = drawing("pair");
    options.other = low;
    assert_contains(described(full, options), "wall  2          8           28.13\n");
    assert_int_equal(texel_in("pair/wall.compare.png", 222, 48).r, 110);
    assert_int_equal(texel_in("pair/wall.compare.png", 666, 48).r, 100);
    options.other = full;
    assert_contains(described(low, options), "wall  2          8           28.13\n");
    assert_contains(
        described(package("big_l.tpf", &(tpf_source){"wall_l", grey(32, 100)}, 1), options),
        "wall  8          8           -\n");
    refused(package("q.tpf", &(tpf_source){"roof", grey(8, 1)}, 1), options,
            "no texture in common");
    refused(wrapped("map.dcx", span_of_text("MSB ")), options, "give one file");
    refused(dds("low.dds", grey(2, 110)), options, "p.tpf: byte 0: this is not a DDS");
    options.other = dds("full.dds", grey(8, 100));
    assert_contains(described(scratch_path("low.dds"), options),
                    "full  2          8           28.13\n");
}

TEST(either_half_of_a_texture_finds_the_other)
{
    static const char *const names[][2] = {{"a.texture", "a.hd.texture"},
                                           {"b.texture", "b_hd.texture"},
                                           {"c.texture", "c.raw"},
                                           {"d.texture.0", "d.texture.1"},
                                           {"stage/0/x/0/e.texture", "stage/1/x/0/e.texture"}};
    texsim_inspect_options options = drawing(NULL);
    options.raw = scratch_path("raw");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_contains(described(halves(names[i][0], names[i][1], true), options), "28.13");
        assert_same_bytes(read_bytes(options.raw), read_bytes(halves("stored", NULL, false)));
        assert_contains(described(scratch_path(names[i][1]), options), "28.13");
        assert_int_equal(read_bytes(options.raw).size, 16 * 16 + 8 * 8);
    }
    const char *lone = halves("lone.texture", "elsewhere.raw", true);
    described(lone, options);
    assert_contains(warnings.text, "SD half only");
    refused(scratch_path("elsewhere.raw"), options, "give its SD half");
    options.other = scratch_path("elsewhere.raw");
    assert_contains(described(lone, options), "28.13");
}

/* The path of its index. */
static const char *split_binder(const char *name)
{
    byte_span tpf = read_bytes(package("member", &(tpf_source){"icon", grey(2, 7)}, 1));
    const binder_entry members[] = {
        {"N:\\menu\\icon.tpf.dcx", 3, read_bytes(wrapped("member", tpf))},
        {"..\\..\\logo.dds", 4, read_bytes(dds("member", grey(1, 8)))},
        {"notes.txt", 5, span_of_text("notes")}};
    buffer index = {0}, data = {0};
    assert_ok(binder_write_split(members, COUNT_OF(members), &index, &data, &error), &error);
    saved(test_text("%s.tpfbdt", name), data);
    return saved(test_text("%s.tpfbhd", name), index);
}

TEST(a_binder_is_listed_and_its_textures_drawn)
{
    const char *index = split_binder("menu"), *data = scratch_path("menu.tpfbdt");
    assert_contains(described(index, drawing("menu")), "5 B          5 B    notes.txt\n");
    assert_int_equal(texel_in("menu/icon.png", 0, 0).r, 7);
    assert_int_equal(texel_in("menu/logo.png", 0, 0).r, 8);
    assert_contains(described(data, drawing(NULL)), "members (3)");
    assert_contains(described(scratch_write("lone.tpfbhd", read_bytes(index)), drawing(NULL)),
                    "members (3)");
    assert_contains(warnings.text, "only listed");
    refused(scratch_write("other.tpfbdt", read_bytes(data)), drawing(NULL), "put its index");

    buffer whole = {0};
    assert_ok(
        binder_write(&(binder_entry){"a.flver", 200, span_of_text("FLVER")}, 1, &whole, &error),
        &error);
    const char *path = saved("a.geombnd", whole);
    assert_contains(described(path, drawing(NULL)), "a.flver");
    refused(path, drawing("none"), "nothing to draw");
}

static bool inspect_pair(void *context, texsim_error *fault)
{
    const char *const *paths = context;
    texsim_inspect_options options = drawing(NULL);
    options.png = paths[2];
    options.other = paths[1];
    char *text = texsim_inspect(paths[0], &options, NULL, fault);
    bool ok = text != NULL;
    texsim_text_free(text);
    return ok;
}

TEST(each_allocation_may_fail)
{
    const char *tpf = package("m.tpf", &(tpf_source){"wall", grey(2, 1)}, 1);
    const char *folder = scratch_path("memory");
    sweep_allocations(inspect_pair,
                      (const char *[]){wrapped("m.dcx", read_bytes(tpf)), tpf, folder});
    sweep_allocations(inspect_pair,
                      (const char *[]){halves("m.texture", "m.raw", true), NULL, NULL});
    sweep_allocations(inspect_pair, (const char *[]){split_binder("m"), NULL, folder});
}

TEST(deflate_without_its_checksum_is_read_with_a_warning)
{
    byte_span content = span_of_text("some content, and some more content");
    buffer stream = {0};
    assert_ok(compress_append(COMPRESSION_ZLIB, COMPRESS_FAST, content, &stream, &error), &error);
    texsim_inspect_options options = drawing(NULL);
    options.raw = scratch_path("unchecked");
    for (size_t cut = 0; cut <= 5; cut++) {
        buffer file = {0};
        packed_stream payload = {
            COMPRESSION_ZLIB, {stream.data, stream.size - cut}, content.size, 0};
        assert_ok(dcx_wrap(&payload, &file, &error), &error);
        const char *path = saved("cut.dcx", file);
        if (cut != 0 && cut != 4) {
            refused(path, options, "damaged");
            continue;
        }
        described(path, options);
        assert_same_bytes(read_bytes(options.raw), content);
        assert_int_equal(strstr(warnings.text, "no closing checksum") != NULL, cut == 4);
    }
    buffer file = {0};
    stream.data[stream.size - 1] ^= 1;
    assert_ok(dcx_wrap(&(packed_stream){COMPRESSION_ZLIB, buffer_span(&stream), content.size, 0},
                       &file, &error),
              &error);
    refused(saved("wrong.dcx", file), options, "its checksum is wrong");
    buffer_free(&stream);
}

TEST(an_odd_texture_does_not_hide_the_others)
{
    const tpf_source sources[] = {{"good", grey(4, 9)}, {"odd", grey(8, 1)}};
    buffer file = {0};
    assert_ok(tpf_write(sources, 2, &file, &error), &error);
    size_t dxgi_at = file.size - sources[1].texture.pixels.size - 20;
    overwrite(&file, dxgi_at, 4, 103);
    assert_contains(described(saved("odd.tpf", file), drawing("odd")),
                    "odd   unknown  no    2D     8      8       1       4     -     -\n");
    assert_contains(warnings.text, "the format of texture odd (unknown) is not decoded");
    assert_int_equal(texel_in("odd/good.png", 0, 0).r, 9);
    assert_int_equal(file_examine(scratch_path("odd/odd.png")).kind, FILE_ABSENT);

    byte_span whole = read_bytes(dds("whole.dds", grey(4, 9)));
    described(scratch_write("short.dds", (byte_span){whole.data, whole.size - 1}), drawing(NULL));
    assert_contains(warnings.text, "texture short claims 3 mips and has 2 whole ones");
}

TEST(raw_never_replaces_the_other_half)
{
    texsim_inspect_options options = drawing(NULL);
    options.raw = scratch_path("kept.hd.texture");
    refused(halves("kept.texture", "kept.hd.texture", true), options, "this is an input");
}

TEST(the_shared_odd_textures_give_their_right_results)
{
    static const struct {
        const char *name, *words, *warning;
    } cases[] = {
        {"no-adler.tpf.dcx", "180 B", "no closing checksum"},
        {"wrapped-twice.tpf.dcx", "decoded size        512 KiB", NULL},
        {"holds-fewer.dds", "8      8       1       2 ", "has 2 whole ones"},
        {"one-too-many.dds", "4      4       1       3 ", "has 3 whole ones"},
        {"size24.dds", "BC1     no    2D     4      4 ", NULL},
        {"fourcc-only.dds", "BC1     no    2D     4      4 ", NULL},
        {"bc7-fourcc.dds", "BC7     no    2D     4      4 ", NULL},
        {"rgb10a2.dds", "RGB10A2", NULL},
        {"one-odd.tpf", "good.png", "texture odd"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *path = shared_path(test_text("cases/textures/%s", cases[i].name));
        assert_contains(described(path, drawing("cases")), cases[i].words);
        if (cases[i].warning)
            assert_contains(warnings.text, cases[i].warning);
        else
            assert_string_equal(warnings.text, "");
    }
    rgba red = texel_in("cases/rgb10a2.png", 1, 1);
    assert_true(red.r == 255 && red.g == 0 && red.b == 0 && red.a == 255);
}

TEST(ktx2_is_described_drawn_and_compared)
{
    texture_info full = grey(8, 70);
    const char *path = saved("wall.ktx2", ktx2_file_of(&full, 9, 0, COMPRESSION_ZLIB));
    texsim_inspect_options options = drawing("ktx2");
    options.other = dds("small.dds", grey(2, 70));
    const char *text = described(path, options);
    assert_contains(text, "supercompression    zlib\n");
    assert_contains(text, "wall   R8      no    2D     8      8       1       4     85 B");
    assert_contains(text, "wall.compare.png");
    assert_int_equal(texel_in("ktx2/wall.png", 7, 7).g, 70);

    path = saved("basis.ktx2", ktx2_file_of(&full, 0, 166, COMPRESSION_ZSTD));
    assert_contains(described(path, drawing(NULL)), "basis  Basis UASTC  no");
    refused(path, drawing("basis"), "its format (Basis UASTC) is not decoded");
}

static bool inspect_folder(void *path, texsim_error *failure)
{
    char *text = texsim_inspect(path, NULL, NULL, failure);
    texsim_text_free(text);
    return text != NULL;
}

TEST(a_folder_gives_a_row_for_each_texture_and_totals)
{
    const tpf_source sources[] = {{"a", grey(4, 1)}, {"b", grey(2, 2)}};
    texture_info one = grey(8, 3);
    wrapped("all/deep/pack.tpf.dcx", read_bytes(package("pack.tpf", sources, 2)));
    dds("all/a.dds", one);
    saved("all/basis.ktx2", ktx2_file_of(&one, 0, 166, COMPRESSION_NONE));
    halves("all/both.texture", "all/both.hd.texture", false);
    scratch_write_text("all/notes.txt", "notes");
    scratch_write_text("all/cut.dds", "DDS |");

    texsim_inspect_options options = drawing("all pictures");
    options.json = true;
    json_t *facts = json_parse(span_of_text(described(scratch_path("all"), options)), &error);
    assert_contains(warnings.text, "cut.dds");
    int textures, bytes, unsized, files, unreadable;
    assert_int_equal(json_unpack(facts, "{s:{s:i, s:i, s:i, s:i, s:i}}", "totals", "textures",
                                 &textures, "bytes", &bytes, "without_a_size", &unsized, "files",
                                 &files, "unreadable_files", &unreadable),
                     0);
    assert_string_equal(test_text("%d %d %d %d", textures, unsized, files, unreadable), "6 1 4 1");
    assert_int_equal(bytes, 21 + 5 + 85 + 21 + 320);
    assert_int_equal(json_array_size(json_object_get(facts, "textures")), 6);
    assert_int_equal(json_array_size(json_object_get(facts, "pictures")), 5);
    json_decref(facts);
    assert_contains(described(scratch_path("all"), drawing(NULL)), "deep/pack.tpf.dcx  b ");

    options.raw = scratch_path("raw");
    refused(scratch_path("all"), options, "need a file");
    sweep_allocations(inspect_folder, (void *)scratch_path("all/deep"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_package_is_described_and_unwrapped),
        cmocka_unit_test(raw_undoes_a_wrapper_whatever_it_holds),
        cmocka_unit_test(names_inside_a_file_stay_in_the_folder_and_apart),
        cmocka_unit_test(a_cube_is_a_cross_or_the_chosen_place),
        cmocka_unit_test(a_choice_that_leaves_nothing_is_refused),
        cmocka_unit_test(two_forms_are_compared_in_either_order),
        cmocka_unit_test(either_half_of_a_texture_finds_the_other),
        cmocka_unit_test(a_binder_is_listed_and_its_textures_drawn),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(deflate_without_its_checksum_is_read_with_a_warning),
        cmocka_unit_test(an_odd_texture_does_not_hide_the_others),
        cmocka_unit_test(raw_never_replaces_the_other_half),
        cmocka_unit_test(the_shared_odd_textures_give_their_right_results),
        cmocka_unit_test(ktx2_is_described_drawn_and_compared),
        cmocka_unit_test(a_folder_gives_a_row_for_each_texture_and_totals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
