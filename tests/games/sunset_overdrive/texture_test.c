/* The .texture files of Sunset Overdrive and the later games. */
#include "base/array.h"
#include "games/sunset_overdrive/demo/asset_write.h"
#include "games/sunset_overdrive/demo/texture_write.h"
#include "games/sunset_overdrive/format/texture.h"
#include "support/damage.h"
#include "support/sample_bytes.h"
#include "support/test.h"
#include "support/textures.h"

FUZZ_TARGET(sunset_texture);

enum { HEADER_AT = SUNSET_WRAPPER_SIZE + 48 };

static buffer pixels;
static texture_info sd, hd;

static buffer sd_file(bool compress)
{
    texture_info chain =
        sample_texture((texture_info){PIXEL_BC7, true, .width = 64, 32, .mips = 4}, &pixels);
    hd = texture_mip_range(&chain, 0, 2);
    sd = texture_mip_range(&chain, 2, 2);
    buffer file = {0};
    texsim_error error;
    assert_ok(sunset_texture_write(&sd, &hd, compress, &file, &error), &error);
    return file;
}

TEST(both_halves_come_back_stored_or_lz4)
{
    for (int compress = 0; compress < 2; compress++) {
        buffer file = sd_file(compress), stream = {0}, scratch[2] = {0};
        sunset_texture texture;
        texsim_error error;
        assert_ok(sunset_texture_write_hd(&hd, compress, &stream, &error), &error);
        assert_int_equal(stream.size < hd.pixels.size, compress);
        assert_ok(sunset_texture_read(buffer_span(&file), &scratch[0], &texture, &error) &&
                      sunset_texture_read_hd(buffer_span(&stream), texture.hd_length, &scratch[1],
                                             &texture.hd.pixels, &error),
                  &error);
        assert_int_equal(texture.compressed, compress);
        assert_same_texture(&texture.sd, &sd);
        assert_same_texture(&texture.hd, &hd);
        assert_refused(sunset_texture_read_hd((byte_span){stream.data, stream.size - 1},
                                              texture.hd_length, &scratch[1], &texture.hd.pixels,
                                              &error),
                       &error, "must be LZ4");
        buffer_free(&file);
        buffer_free(&stream);
        buffer_free(&scratch[0]);
        buffer_free(&scratch[1]);
    }
}

/* Pixels that do not compress join the header's end in one run, whose length takes kilobytes. */
TEST(the_header_needs_only_the_start_and_no_memory)
{
    buffer noise = {0}, file = {0};
    sample_noise(&noise, 1, 1024 * 1024);
    texture_info large = {PIXEL_BC7, .width = 1024, 1024, 1, 1, 1, buffer_span(&noise)};
    texsim_error error;
    assert_ok(sunset_texture_write(&large, NULL, true, &file, &error), &error);
    sunset_texture texture;
    size_t allocations = allocation_count();
    assert_ok(sunset_texture_read_header((byte_span){file.data, SUNSET_TEXTURE_HEAD_SIZE}, &texture,
                                         &error),
              &error);
    assert_int_equal(allocation_count(), allocations);
    assert_int_equal(texture.sd_length, noise.size);
    assert_int_equal(texture.hd_length, 0);

    file.size = 0;
    assert_ok(sunset_texture_write_hd(&large, true, &file, &error), &error);
    assert_same_bytes(buffer_span(&file), large.pixels);
    buffer_free(&noise);
    buffer_free(&file);
}

typedef struct later_game {
    const char *name;
    uint32_t type;
    uint8_t size, format_at, sd_mips_at, hd_mips_at;
    enum { WRAPPED, BARE, STAGED } prefix;
} later_game;

static const later_game later_games[] = {
    {"Spider-Man Remastered", 0x5C4580B9, 44, 0x14, 0x1E, 0x20, WRAPPED},
    {"Rift Apart", 0x8F53A199, 44, 0x14, 0x1E, 0x20, BARE},
    {"Spider-Man 2", 0x3E7886C8, 32, 0x18, 0x1A, 0x1B, STAGED},
};

static buffer later_file(const later_game *game)
{
    buffer original = sd_file(false), file = {0};
    sunset_draft draft = {.type = game->type, .section_count = 1};
    buffer *header = sunset_draft_section(&draft, SUNSET_TEXTURE_HEADER_TAG);
    buffer_append(header, original.data + HEADER_AT, 0x12);
    buffer_zeros(header, game->size - header->size);
    overwrite(header, game->format_at, 1, 99);
    overwrite(header, game->sd_mips_at, 1, sd.mips);
    overwrite(header, game->hd_mips_at, 1, hd.mips);
    original.size = 0;
    texsim_error error;
    assert_ok(sunset_draft_finish(&draft, sd.pixels, false, &original, &error), &error);
    if (game->prefix == STAGED) {
        buffer_append(&file, "STG\0\3\0\0\0\x18\0\0\0\x48\0\0", 16);
        buffer_zeros(&file, 32 + 80);
    }
    size_t skipped = game->prefix == WRAPPED ? 0 : SUNSET_WRAPPER_SIZE;
    buffer_append(&file, original.data + skipped, original.size - skipped);
    buffer_free(&original);
    return file;
}

TEST(the_later_games_headers_are_read)
{
    for (size_t i = 0; i < COUNT_OF(later_games); i++) {
        buffer file = later_file(&later_games[i]);
        sunset_texture texture;
        texsim_error error;
        assert_ok(sunset_texture_read(buffer_span(&file), &(buffer){0}, &texture, &error), &error);
        assert_contains(texture.game, later_games[i].name);
        assert_same_texture(&texture.sd, &sd);
        assert_int_equal(texture.hd_length, hd.pixels.size);
        sweep_damage(sunset_texture, buffer_span(&file), CUTS_ARE_REFUSED);
        buffer_free(&file);
    }
}

static void refused(buffer file, const char *words)
{
    buffer scratch = {0};
    sunset_texture texture;
    texsim_error error;
    assert_refused(sunset_texture_read(buffer_span(&file), &scratch, &texture, &error), &error,
                   words);
    buffer_free(&scratch);
    buffer_free(&file);
}

static buffer changed(bool compress, size_t offset, size_t size, uint32_t value)
{
    buffer file = sd_file(compress);
    overwrite(&file, offset, size, value);
    return file;
}

TEST(refusals_name_their_cause)
{
    buffer without_pixels = sd_file(false);
    without_pixels.size -= sd.pixels.size;
    refused(without_pixels, "truncated: it has 0 of its 160 bytes");
    refused(changed(false, 0, 4, SUNSET_TYPE_ZONE), "not the SD half");
    refused(changed(false, SUNSET_WRAPPER_SIZE + 4, 4, SUNSET_TYPE_ZONE),
            "no known game's texture");
    refused(changed(false, SUNSET_WRAPPER_SIZE + 24, 4, 32), "has 32 bytes");
    refused(changed(false, HEADER_AT + 4, 4, 99), "99 bytes for the HD half");
    refused(changed(false, HEADER_AT + 0x12, 1, SUNSET_TEXTURE_IS_CUBE), "take 960");
    refused(changed(false, HEADER_AT + 0x23, 1, 0), "the HD half: a side of 64");
    buffer boastful = changed(true, 8, 4, 900000000);
    size_t allocations = allocation_count();
    refused(boastful, "900");
    assert_int_equal(allocation_count(), allocations);
}

TEST(damage_is_survived)
{
    for (int compress = 0; compress < 2; compress++) {
        buffer file = sd_file(compress);
        sweep_damage(sunset_texture, buffer_span(&file), CUTS_ARE_REFUSED);
        buffer_free(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_halves_come_back_stored_or_lz4),
        cmocka_unit_test(the_header_needs_only_the_start_and_no_memory),
        cmocka_unit_test(the_later_games_headers_are_read),
        cmocka_unit_test(refusals_name_their_cause),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
