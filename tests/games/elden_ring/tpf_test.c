/* TPF texture packages. */
#include "games/elden_ring/format/tpf.h"
#include "games/elden_ring/format/tpf_write.h"
#include "support/damage.h"
#include "support/test.h"
#include "support/textures.h"
#include "texture/dds.h"

FUZZ_TARGET(tpf);

enum { COUNT_AT = 8, PLATFORM_AT = 12, ENCODING_AT = 14, SECOND_DDS_SIZE_AT = 40 };

static buffer pixels[2];
static tpf_source sources[2];

static buffer written(void)
{
    sources[0] = (tpf_source){
        "wall_a",
        sample_texture((texture_info){PIXEL_BC1, true, .width = 8, 8, .mips = 4}, &pixels[0])};
    sources[1] = (tpf_source){
        "probe", sample_texture((texture_info){PIXEL_BC7, .shape = TEXTURE_CUBE, 4, 4, .mips = 1},
                                &pixels[1])};
    buffer file = {0};
    texsim_error error;
    assert_ok(tpf_write(sources, 2, &file, &error), &error);
    return file;
}

/* Shift-JIS names, metadata after the first descriptor, flag 0x80 and a gap before the pixels. */
static buffer unusual(void)
{
    enum { NAME_AT = 72, DDS_AT = 348 };
    buffer file = written(), dds = {0};
    texsim_error error;
    assert_ok(dds_write(&sources[0].texture, &dds, &error), &error);
    file.size = 16;
    overwrite(&file, ENCODING_AT, 1, 2);
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t words[] = {DDS_AT, (uint32_t)dds.size, 0x80040000, NAME_AT + i, !i, 7, 8, 1,
                                  2};
        for (size_t word = 0; word < (i == 0 ? 9u : 5u); word++)
            buffer_u32(&file, words[word]);
    }
    buffer_text(&file, "a\x95\xC7");
    buffer_zeros(&file, DDS_AT - file.size);
    buffer_append(&file, dds.data, dds.size);
    buffer_free(&dds);
    return file;
}

static tpf_entry next_named(tpf_package *package, const char *expected)
{
    tpf_entry entry;
    buffer name = {0};
    texsim_error error;
    assert_ok(tpf_next(package, &entry, &error) && tpf_append_name(&entry, &name, &error), &error);
    buffer_u8(&name, 0);
    assert_string_equal(name.data, expected);
    buffer_free(&name);
    return entry;
}

TEST(a_package_comes_back)
{
    buffer file = written();
    tpf_package package;
    texsim_error error;
    size_t allocations = allocation_count();
    assert_ok(tpf_check(buffer_span(&file), &error) &&
                  tpf_open(buffer_span(&file), &package, &error),
              &error);
    assert_int_equal(allocation_count(), allocations);
    assert_int_equal(package.count, 2);
    for (size_t i = 0; i < 2; i++) {
        tpf_entry entry = next_named(&package, sources[i].name);
        assert_same_texture(&entry.texture, &sources[i].texture);
    }
    buffer_free(&file);
}

TEST(the_rare_layouts_are_read)
{
    buffer file = unusual();
    tpf_package package;
    texsim_error error;
    assert_ok(tpf_open(buffer_span(&file), &package, &error), &error);
    assert_int_equal(next_named(&package, "a壁").flags, 0x80);
    tpf_entry second = next_named(&package, "壁");
    assert_same_texture(&second.texture, &sources[0].texture);
    buffer_free(&file);
}

static void refused_with(size_t offset, size_t size, uint32_t value, const char *words)
{
    buffer file = written();
    overwrite(&file, offset, size, value);
    texsim_error error;
    assert_refused(tpf_check(buffer_span(&file), &error), &error, words);
    buffer_free(&file);
}

TEST(refusals_name_their_cause)
{
    refused_with(0, 1, 'X', "not a texture package");
    refused_with(PLATFORM_AT, 1, 4, "console TPF, for the PlayStation 4");
    refused_with(PLATFORM_AT, 1, 3, "platform 3");
    refused_with(ENCODING_AT, 1, 3, "name encoding is 3");
    refused_with(COUNT_AT, 4, UINT32_MAX, "cannot hold");
    refused_with(SECOND_DDS_SIZE_AT, 4, 150, "texture 2 of 2: the DDS header declares 96 bytes");
}

TEST(damage_is_survived)
{
    buffer samples[] = {written(), unusual()};
    for (size_t i = 0; i < 2; i++) {
        sweep_damage(tpf, buffer_span(&samples[i]), CUTS_ARE_REFUSED);
        buffer_free(&samples[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_package_comes_back),
        cmocka_unit_test(the_rare_layouts_are_read),
        cmocka_unit_test(refusals_name_their_cause),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
