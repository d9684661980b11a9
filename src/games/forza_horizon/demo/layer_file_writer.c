/* Writes builtmegatexture files. */
#include "games/forza_horizon/format/layer_file.h"

#include <string.h>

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
