/* KTX2 files. */
#include "base/array.h"
#include "support/damage.h"
#include "support/files.h"
#include "support/ktx2_writer.h"
#include "support/sha256.h"
#include "support/test.h"
#include "support/textures.h"
#include "table/table.h"
#include "texsim/inspect.h"
#include "texture/ktx2.h"

#include <string.h>

FUZZ_TARGET(ktx2);

static texsim_error error;

static const texture_info flat = {PIXEL_BC7, .width = 20, .height = 9, .mips = 5};

static buffer file_of(texture_info shape, uint32_t vk_format, uint8_t model, compression method)
{
    buffer pixels = {0};
    texture_info texture = sample_texture(shape, &pixels);
    buffer file = ktx2_file_of(&texture, vk_format, model, method);
    buffer_free(&pixels);
    return file;
}

TEST(every_shape_comes_back_under_every_scheme)
{
    const struct {
        texture_info shape;
        uint32_t vk_format;
    } cases[] = {
        {flat, VK_BC7},
        {{PIXEL_BC1, true, TEXTURE_CUBE, 8, 8, .layers = 2, .mips = 3}, VK_BC1 + 3},
        {{PIXEL_RGBA8, false, TEXTURE_VOLUME, 4, 2, 5, .mips = 3}, VK_RGBA8},
        {{PIXEL_RGB8, .width = 7, .height = 1, .layers = 3, .mips = 3}, VK_RGB8},
    };
    const compression methods[] = {COMPRESSION_NONE, COMPRESSION_ZSTD, COMPRESSION_ZLIB};
    decompressor d = {0};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(methods); i++) {
        buffer pixels = {0}, levels = {0};
        texture_info texture = sample_texture(cases[i / 3].shape, &pixels), back;
        buffer file = ktx2_file_of(&texture, cases[i / 3].vk_format, 0, methods[i % 3]);
        ktx2_header header;
        assert_ok(ktx2_read_header(buffer_span(&file), file.size, &header, &error) &&
                      ktx2_decode(&d, buffer_span(&file), &header, &levels, &error) &&
                      ktx2_arrange(&header, &levels, &back, &error),
                  &error);
        assert_same_texture(&back, &texture);
        sweep_damage(ktx2, buffer_span(&file), CUTS_ARE_REFUSED);
        buffer_free(&pixels);
        buffer_free(&levels);
        buffer_free(&file);
    }
    decompressor_free(&d);
}

TEST(formats_that_are_not_decoded_have_names)
{
    const struct {
        uint32_t vk_format;
        uint8_t model;
        const char *name;
    } cases[] = {{0, 163, "Basis ETC1S"},
                 {0, 166, "Basis UASTC"},
                 {151, 0, "ETC2"},
                 {156, 0, "EAC"},
                 {157, 0, "ASTC"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer file = file_of(flat, cases[i].vk_format, cases[i].model, COMPRESSION_ZSTD);
        ktx2_header header;
        assert_ok(ktx2_read_header(buffer_span(&file), file.size, &header, &error), &error);
        assert_true(header.texture.format == PIXEL_UNKNOWN && header.texture.width == 20);
        assert_string_equal(header.texture.unknown_format, cases[i].name);
        buffer_free(&file);
    }
}

TEST(refusals_name_their_cause)
{
    const struct {
        size_t offset;
        uint32_t value;
        const char *words;
    } cases[] = {
        {KTX2_FORMAT_AT, 122, "Vulkan format 122 is not read"},
        {KTX2_FORMAT_AT, 0, "Vulkan format 0 is not read"},
        {KTX2_FORMAT_AT, VK_BC1, "level 0 should have 120 bytes of pixels, and it claims 240"},
        {KTX2_FORMAT_AT + 8, 40000, "past the limit"},
        {KTX2_FACES_AT, 2, "this one claims 2"},
        {KTX2_FACES_AT + 4, 6, "1 to 5 mips, not 6"},
        {KTX2_SCHEME_AT, 4, "scheme 4 is not read"},
        {KTX2_SCHEME_AT, 1, "BasisLZ holds only Basis data"},
        {KTX2_SCHEME_AT, 2, "the zstd data is damaged"},
        {KTX2_LEVELS_AT + 4, 1, "level 0 lies past the end"},
        {KTX2_LEVELS_AT + 8, 16, "its two lengths differ"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        buffer file = file_of(flat, VK_BC7, 0, COMPRESSION_NONE);
        overwrite(&file, cases[i].offset, 4, cases[i].value);
        assert_refused(fuzz_ktx2(buffer_span(&file), &error), &error, cases[i].words);
        buffer_free(&file);
    }
}

enum { NAME, DIGEST };

static bool check_real_file(void *count, table *t, texsim_error *unused)
{
    (void)unused;
    if (!strstr(table_text(t, NAME), ".ktx2"))
        return true;
    texsim_inspect_options options = texsim_inspect_options_default();
    options.raw = scratch_path("levels");
    char *text = texsim_inspect(shared_path(test_text("real/%s", table_text(t, NAME))), &options,
                                NULL, &error);
    if (table_is_empty(t, DIGEST)) {
        assert_refused(text, &error, "Basis ETC1S under BasisLZ is not decoded");
    } else {
        assert_ok(text, &error);
        assert_string_equal(sha256_of(read_bytes(options.raw)), table_text(t, DIGEST));
    }
    texsim_text_free(text);
    ++*(int *)count;
    return true;
}

TEST(real_files_give_their_hashes)
{
    const table_column columns[] = {
        [NAME] = {.name = "file"}, [DIGEST] = {.name = "decoded_sha256"}};
    const table_format format = {columns, COUNT_OF(columns), .ragged = true, .separator = '\t',
                                 .row = check_real_file};
    int count = 0;
    assert_ok(table_read(shared_path("real/MANIFEST.tsv"), &format, &count, NULL, &error), &error);
    assert_int_equal(count, 19);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_comes_back_under_every_scheme),
        cmocka_unit_test(formats_that_are_not_decoded_have_names),
        cmocka_unit_test(refusals_name_their_cause),
        cmocka_unit_test(real_files_give_their_hashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
