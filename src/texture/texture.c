/* The sizes of a texture's surfaces, and where each one is. */
#include "texture/texture.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"

#include <assert.h>

_Static_assert(1 << (TEXTURE_MAX_MIPS - 1) == LIMIT_TEXTURE_SIDE, "a chain must fit its arrays");

bool texture_check(const texture_info *texture, texsim_error *error)
{
    uint32_t longest = MAX(MAX(texture->width, texture->height), texture->depth);
    if (!texture->width || !texture->height || !texture->depth || !texture->layers)
        return FAIL(error, TEXSIM_ERROR_INPUT,
                    "the texture is empty: %u x %u x %u texels in %u layers", texture->width,
                    texture->height, texture->depth, texture->layers);
    if (longest > LIMIT_TEXTURE_SIDE)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "a side of %u texels is past the limit of %d",
                    longest, LIMIT_TEXTURE_SIDE);
    if (texture->layers > LIMIT_TEXTURE_LAYERS)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "%u layers are past the limit of %d",
                    texture->layers, LIMIT_TEXTURE_LAYERS);
    if (texture->shape == TEXTURE_VOLUME && texture->layers > 1)
        return FAIL(error, TEXSIM_ERROR_INPUT, "a volume cannot be an array of %u",
                    texture->layers);
    if (texture->mips == 0 || texture->mips > pixel_full_mip_count(longest))
        return FAIL(error, TEXSIM_ERROR_INPUT, "a side of %u texels has 1 to %u mips, not %u",
                    longest, pixel_full_mip_count(longest), texture->mips);
    return true;
}

static uint64_t slice_size(const texture_info *texture, uint32_t mip)
{
    return pixel_surface_size(texture->format, pixel_mip_side(texture->width, mip),
                              pixel_mip_side(texture->height, mip));
}

/* Of the first mips of one face. */
static uint64_t chain_size(const texture_info *texture, uint32_t mips)
{
    uint64_t size = 0;
    for (uint32_t mip = 0; mip < mips; mip++)
        size += slice_size(texture, mip) * pixel_mip_side(texture->depth, mip);
    return size;
}

uint64_t texture_size(const texture_info *texture)
{
    return chain_size(texture, texture->mips) * texture_faces(texture) * texture->layers;
}

uint64_t texture_mip_size(const texture_info *texture, uint32_t mip)
{
    return slice_size(texture, mip) * texture_faces(texture) * texture_slices(texture, mip);
}

uint32_t texture_faces(const texture_info *texture)
{
    return texture->shape == TEXTURE_CUBE ? TEXTURE_CUBE_FACES : 1;
}

uint32_t texture_slices(const texture_info *texture, uint32_t mip)
{
    return texture->shape == TEXTURE_VOLUME ? pixel_mip_side(texture->depth, mip) : texture->layers;
}

static bool check_index(const char *what, uint32_t index, uint32_t count, texsim_error *error)
{
    return index < count || FAIL(error, TEXSIM_ERROR_USAGE, "there is no %s %u; the last is %u",
                                 what, index, count - 1);
}

bool texture_find_surface(const texture_info *texture, texture_place place,
                          texture_surface *surface, texsim_error *error)
{
    if (!check_index("mip", place.mip, texture->mips, error) ||
        !check_index("face", place.face, texture_faces(texture), error) ||
        !check_index("slice", place.slice, texture_slices(texture, place.mip), error))
        return false;
    bool volume = texture->shape == TEXTURE_VOLUME;
    uint64_t chain = (volume ? 0 : place.slice) * texture_faces(texture) + place.face;
    uint64_t size = slice_size(texture, place.mip);

    reader r = reader_over(texture->pixels);
    reader_skip(&r, chain * chain_size(texture, texture->mips) + chain_size(texture, place.mip) +
                        (volume ? place.slice * size : 0));
    *surface = (texture_surface){pixel_mip_side(texture->width, place.mip),
                                 pixel_mip_side(texture->height, place.mip), reader_take(&r, size)};
    return reader_check(&r, "the pixels", error);
}

bool texture_decode(const texture_info *texture, texture_place place, image *picture,
                    texsim_error *error)
{
    texture_surface surface;
    return texture_find_surface(texture, place, &surface, error) &&
           pixel_decode(texture->format, surface.bytes, surface.width, surface.height, picture,
                        error);
}

texture_info texture_mip_range(const texture_info *texture, uint32_t first, uint32_t count)
{
    assert(texture->shape == TEXTURE_FLAT && texture->layers == 1 &&
           first + count <= texture->mips);
    texture_info range = *texture;
    range.width = pixel_mip_side(texture->width, first);
    range.height = pixel_mip_side(texture->height, first);
    range.mips = count;
    reader r = reader_over(texture->pixels);
    reader_skip(&r, chain_size(texture, first));
    range.pixels = reader_take(&r, texture_size(&range));
    return range;
}
