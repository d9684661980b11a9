/* Writes the game's file formats, for the demo and the tests. */
#include "base/array.h"
#include "games/forza_horizon/format/geochunk.h"
#include "games/forza_horizon/format/layer_file.h"
#include "games/forza_horizon/format/splat.h"

#include <math.h>
#include <string.h>

/* GeoChunk archives of under 4 GiB, with every entry in one folder */

enum { GROUP_SIZE = 512, DATA_ALIGNMENT = 4, PADDING_SHIFT = 12 };

static uint32_t padding_of(const geochunk_member *member)
{
    return (uint32_t)(-member->stored.size % DATA_ALIGNMENT);
}

static void write_header(uint32_t count, uint32_t group_count, buffer *out)
{
    const uint32_t fields[] = {GEOCHUNK_VERSION, GEOCHUNK_HEADER_BYTES, count, 1,
                               GROUP_SIZE,       group_count,           0};
    buffer_text(out, GEOCHUNK_MAGIC);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        buffer_u32(out, fields[i]);
    buffer_u32(out, 0); /* the folder's first entry, and its end */
    buffer_u32(out, count);
}

static void write_entry(uint64_t offset, const geochunk_member *member, buffer *out)
{
    buffer_u32(out, (uint32_t)offset);
    buffer_u32(out, member->size);
    buffer_u16(out, (uint16_t)(member->method | padding_of(member) << PADDING_SHIFT));
    buffer_u16(out, 0);
}

void geochunk_write(const geochunk_member *members, uint32_t count, buffer *archive, buffer *names)
{
    uint32_t group_count = (count + GROUP_SIZE - 1) / GROUP_SIZE;
    write_header(count, group_count, archive);
    uint64_t offset = archive->size + (uint64_t)group_count * 8 + ((uint64_t)count + 1) * 12;
    uint64_t base = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i % GROUP_SIZE == 0) {
            base = offset;
            buffer_u64(archive, base);
        }
        write_entry(offset - base, &members[i], archive);
        offset += members[i].stored.size + padding_of(&members[i]);
    }
    write_entry(offset - base, &(geochunk_member){0}, archive);

    for (uint32_t i = 0; i < count; i++) {
        buffer_append(archive, members[i].stored.data, members[i].stored.size);
        buffer_zeros(archive, padding_of(&members[i]));
        buffer_printf(names, "<PREZIPPED>d:\\zipcache\\pc\\%s|0\r\n", members[i].name);
    }
}

/* Layer files */

void layer_name_write(const char *name, buffer *out)
{
    buffer_u32(out, (uint32_t)strlen(name));
    buffer_text(out, name);
}

static void write_palette(const layer_file *file, buffer *out)
{
    buffer_u32(out, file->palette_size);
    for (uint32_t i = 0; i < file->palette_size; i++) {
        uint32_t c = file->palette[i];
        buffer_u16(out, (uint16_t)((c & 0xF8) << 8 | (c & 0xFC00) >> 5 | (c & 0xF80000) >> 19));
    }
    for (uint32_t i = 0; i < file->palette_size; i++) {
        buffer_u32(out, file->palette[i]);
        buffer_u32(out, file->palette[i] / 3);
    }
}

static void write_array(byte_span array, buffer *out)
{
    buffer_u32(out, (uint32_t)array.size);
    buffer_u32(out, UINT32_MAX);
    buffer_append(out, array.data, array.size);
}

void layer_file_write(const layer_file *file, buffer *out)
{
    buffer_u32(out, LAYER_FILE_VERSION);
    buffer_u32(out, layer_kind_flags(file->kind) |
                        (file->is_top ? LAYER_FLAG_TOP : LAYER_FLAG_CHAIN) |
                        (file->kind == LAYER_NORMAL ? 0 : LAYER_FLAG_RECORDS));
    layer_name_write(file->name, out);
    if (file->kind == LAYER_NORMAL) {
        buffer_append(out, file->undecoded.data, file->undecoded.size);
        return;
    }
    write_palette(file, out);
    for (uint32_t i = 0; i < file->record_count; i++) {
        const layer_record *record = &file->records[i];
        buffer_u32(out, record->width);
        buffer_u32(out, 0);
        if (file->kind == LAYER_HEIGHT) {
            write_array(record->heights, out);
        } else {
            write_array(record->selectors, out);
            write_array(record->indices, out);
        }
    }
}

/* Splat maps. Each block takes the smallest form that keeps its weights. */

/* A BC1 block that is further off than this gives way to three single blocks. */
#define BC1_TOLERANCE 0.03F

void splat_write_header(const splat_layer *layers, uint32_t count, buffer *out)
{
    buffer_u32(out, SPLAT_VERSION);
    buffer_u32(out, SPLAT_MODULATE_SIDE);
    buffer_u32(out, SPLAT_TILES);
    buffer_u32(out, count);
    for (uint32_t i = 0; i < count; i++)
        for (layer_kind kind = 0; kind < LAYER_KINDS; kind++)
            layer_name_write(layers[i].names[kind], out);
}

/* The selector for a point `along` the way from the first endpoint to the second. */
static uint32_t nearest_selector(float along)
{
    static const uint32_t selector_of_thirds[4] = {0, 2, 3, 1};
    return selector_of_thirds[lrintf(3 * MIN(MAX(along, 0), 1))];
}

static void write_single(const float *weights, buffer *out)
{
    float low = 1, high = 0;
    for (uint32_t k = 0; k < SPLAT_BLOCK_TEXELS; k++) {
        low = MIN(low, weights[k]);
        high = MAX(high, weights[k]);
    }
    uint32_t selectors = 0;
    for (uint32_t k = 0; k < SPLAT_BLOCK_TEXELS && high > low; k++)
        selectors |= nearest_selector((weights[k] - low) / (high - low)) << 2 * k;
    buffer_u8(out, (uint8_t)lrintf(low * 255));
    buffer_u8(out, (uint8_t)lrintf(high * 255));
    buffer_u32(out, selectors);
}

/* The dot product of the ways from texel `from` to texels `a` and `b`. */
static float dot_from(const splat_block *block, uint32_t from, uint32_t a, uint32_t b)
{
    float sum = 0;
    for (uint32_t c = 0; c < SPLAT_PLANE_CHANNELS; c++) {
        const float *w = block->weights[c];
        sum += (w[a] - w[from]) * (w[b] - w[from]);
    }
    return sum;
}

static uint32_t furthest_texel(const splat_block *block, uint32_t from)
{
    uint32_t furthest = from;
    float longest = 0;
    for (uint32_t k = 0; k < SPLAT_BLOCK_TEXELS; k++) {
        float length = dot_from(block, from, k, k);
        if (length > longest) {
            longest = length;
            furthest = k;
        }
    }
    return furthest;
}

static uint64_t colour_of_texel(const splat_block *block, uint32_t k)
{
    return (uint64_t)(lrintf(block->weights[splat_position_of_colour(0)][k] * 31) << 11 |
                      lrintf(block->weights[splat_position_of_colour(1)][k] * 63) << 5 |
                      lrintf(block->weights[splat_position_of_colour(2)][k] * 31));
}

static void encode_bc1(const splat_block *block, uint8_t bytes[SPLAT_BC1_BYTES])
{
    uint32_t a = furthest_texel(block, 0), b = furthest_texel(block, a);
    bool in_order = colour_of_texel(block, a) > colour_of_texel(block, b);
    uint32_t first = in_order ? a : b, second = in_order ? b : a;
    uint64_t c0 = colour_of_texel(block, first), c1 = colour_of_texel(block, second);
    uint64_t word = c0 | c1 << 16;
    float length = dot_from(block, first, second, second);
    for (uint32_t k = 0; k < SPLAT_BLOCK_TEXELS && c0 > c1; k++)
        word |= (uint64_t)nearest_selector(dot_from(block, first, k, second) / length)
                << (32 + 2 * k);
    for (uint32_t i = 0; i < SPLAT_BC1_BYTES; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

static bool is_within(const splat_block *a, const splat_block *b, float tolerance)
{
    for (uint32_t c = 0; c < SPLAT_PLANE_CHANNELS; c++)
        for (uint32_t k = 0; k < SPLAT_BLOCK_TEXELS; k++)
            if (fabsf(a->weights[c][k] - b->weights[c][k]) > tolerance)
                return false;
    return true;
}

static void write_mixed(const splat_block *block, buffer *out)
{
    splat_block decoded = {0};
    if (is_within(block, &decoded, 0)) {
        buffer_u8(out, SPLAT_MARK_EMPTY);
        return;
    }
    uint8_t bc1[SPLAT_BC1_BYTES];
    encode_bc1(block, bc1);
    splat_decode_block((byte_span){bc1, sizeof bc1}, &decoded);
    if (is_within(block, &decoded, BC1_TOLERANCE)) {
        if (bc1[0] <= SPLAT_MARK_ESCAPE)
            buffer_u8(out, SPLAT_MARK_ESCAPE);
        buffer_append(out, bc1, sizeof bc1);
        return;
    }
    buffer_u8(out, SPLAT_MARK_ESCAPE);
    buffer_u8(out, SPLAT_MARK_SINGLES);
    for (uint32_t c = 0; c < SPLAT_PLANE_CHANNELS; c++)
        write_single(block->weights[splat_position_of_colour(c)], out);
}

static void write_plane(const float *weights, uint32_t channels, uint32_t side, buffer *out)
{
    size_t area = (size_t)side * side;
    for (uint32_t b = 0; b < area / SPLAT_BLOCK_TEXELS; b++) {
        splat_block block = {0};
        const float *corner = weights + splat_block_corner(side, b);
        for (uint32_t c = 0; c < channels; c++)
            for (uint32_t k = 0; k < SPLAT_BLOCK_TEXELS; k++)
                block.weights[c][k] = corner[c * area + k / 4 * side + k % 4];
        if (channels == 1)
            write_single(block.weights[0], out);
        else
            write_mixed(&block, out);
    }
}

void splat_write_tile(byte_span layers, uint32_t side, const float *weights, buffer *out)
{
    buffer_u8(out, (uint8_t)(layers.size | (side == SPLAT_FINE_SIDE ? SPLAT_MODE_FINE : 0)));
    buffer_append(out, layers.data, layers.size);
    uint32_t stored = splat_stored_channels(layers.size);
    for (uint32_t first = 0; first < stored; first += SPLAT_PLANE_CHANNELS)
        write_plane(weights + (size_t)first * side * side,
                    MIN(stored - first, SPLAT_PLANE_CHANNELS), side, out);
}

void splat_write_end(byte_span modulate, buffer *out)
{
    buffer_align(out, 4);
    buffer_append(out, modulate.data, modulate.size);
}
