/* Writing an asset. */
#include "games/sunset_overdrive/demo/asset_write.h"

#include "codec/compress.h"

enum { SECTION_ALIGNMENT = 16, DAT1_SIZE_AT = 8, SECTION_OFFSET_AT = 4 };

buffer *sunset_draft_section(sunset_draft *draft, uint32_t tag)
{
    draft->tags[draft->sections_begun] = tag;
    return &draft->sections[draft->sections_begun++];
}

uint32_t sunset_draft_string(sunset_draft *draft, const char *text)
{
    size_t offset = draft->strings.size;
    buffer_text(&draft->strings, text);
    buffer_u8(&draft->strings, 0);
    return (uint32_t)(DAT1_HEADER_SIZE + draft->section_count * DAT1_SECTION_RECORD_SIZE + offset);
}

static void move_into(buffer *out, buffer *part)
{
    out->failed |= part->failed;
    buffer_append(out, part->data, part->size);
    buffer_free(part);
}

static void write_dat1(sunset_draft *draft, buffer *out)
{
    buffer_text(out, DAT1_MAGIC);
    buffer_u32(out, draft->type);
    buffer_u32(out, 0);
    buffer_u16(out, (uint16_t)draft->section_count);
    buffer_u16(out, 0);
    for (uint32_t i = 0; i < draft->section_count; i++) {
        buffer_u32(out, draft->tags[i]);
        buffer_u32(out, 0);
        buffer_u32(out, (uint32_t)draft->sections[i].size);
    }
    move_into(out, &draft->strings);
    for (uint32_t i = 0; i < draft->section_count; i++) {
        buffer_align(out, SECTION_ALIGNMENT);
        buffer_patch_u32(out, DAT1_HEADER_SIZE + i * DAT1_SECTION_RECORD_SIZE + SECTION_OFFSET_AT,
                         (uint32_t)out->size);
        move_into(out, &draft->sections[i]);
    }
    buffer_patch_u32(out, DAT1_SIZE_AT, (uint32_t)out->size);
}

bool sunset_draft_finish(sunset_draft *draft, byte_span tail, bool compress, buffer *out,
                         texsim_error *error)
{
    buffer body = {0};
    write_dat1(draft, &body);
    buffer_u32(out, draft->type);
    buffer_u32(out, (uint32_t)body.size);
    buffer_u32(out, (uint32_t)tail.size);
    buffer_zeros(out, SUNSET_WRAPPER_SIZE - 3 * sizeof(uint32_t));
    buffer_append(&body, tail.data, tail.size);

    bool ok = buffer_check(&body, error) &&
              compress_append(compress ? COMPRESSION_LZ4 : COMPRESSION_NONE, COMPRESS_FAST,
                              buffer_span(&body), out, error);
    buffer_free(&body);
    return ok && buffer_check(out, error);
}
