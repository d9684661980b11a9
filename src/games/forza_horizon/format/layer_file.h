/* The builtmegatexture files, which hold the textures of the ground's layers. */
#ifndef GAMES_FORZA_HORIZON_FORMAT_LAYER_FILE_H
#define GAMES_FORZA_HORIZON_FORMAT_LAYER_FILE_H

#include "base/reader.h"
#include "texture/image.h"

enum {
    LAYER_FILE_VERSION = 112,
    LAYER_RECORDS = 7,     /* of one texture, in its two files together */
    LAYER_TOP_RECORDS = 2, /* the first ones; the chain file has the rest */
    LAYER_PALETTE_SIZE = 256,
    LAYER_NAME_SIZE = 512 /* a limit, with the NUL */
};

enum {
    LAYER_FLAG_RECORDS = 0x1, /* set in all but normal files */
    LAYER_FLAG_CHAIN = 0x2,
    LAYER_FLAG_TOP = 0x4,
    LAYER_FLAG_BC3 = 0x8
};

/* In the order that a splat map names them. */
typedef enum layer_kind {
    LAYER_DIFFUSE,
    LAYER_NORMAL,
    LAYER_ROUGHNESS,
    LAYER_HEIGHT,
    LAYER_KINDS
} layer_kind;

/* Rows run south to north (assumed). A record has blocks or heights. */
typedef struct layer_record {
    uint32_t width;
    byte_span selectors; /* a word for each 4 x 4 block, in BC1's order */
    byte_span indices;   /* two palette indices for each block */
    byte_span heights;   /* a byte a texel; or two bits, which nobody has decoded */
} layer_record;

/* Borrows the bytes that it was parsed from. */
typedef struct layer_file {
    char name[LAYER_NAME_SIZE];
    layer_kind kind;
    bool is_top;
    uint32_t palette_size;
    uint32_t palette[LAYER_PALETTE_SIZE]; /* red, green and blue in bytes 0, 1 and 2 */
    uint32_t record_count;
    layer_record records[LAYER_RECORDS];
    byte_span undecoded; /* the body of a normal file, or the two-bit heights */
} layer_file;

bool layer_file_recognise(byte_span head);
bool layer_file_parse(byte_span bytes, layer_file *file, texsim_error *error);
/* Appends the file. Palette colours must be RGB565 widened by layer_widen_565. */
void layer_file_write(const layer_file *file, buffer *out);

const char *layer_kind_name(layer_kind kind);
uint32_t layer_kind_flags(layer_kind kind);
uint32_t layer_widen_565(uint16_t colour);

/* A texture's name as both kinds of file store it, reduced to what identifies the texture. */
bool layer_name_read(reader *r, char name[LAYER_NAME_SIZE], texsim_error *error);
void layer_name_write(const char *name, buffer *out);

/* The number, among a texture's seven records, of the file's first. */
static inline uint32_t layer_first_record(const layer_file *file)
{
    return file->is_top ? 0 : LAYER_TOP_RECORDS;
}

static inline bool layer_record_is_decoded(const layer_record *record)
{
    return record->selectors.size > 0 ||
           record->heights.size == (size_t)record->width * record->width;
}

/* Draws a decoded record with north at the top. */
bool layer_record_draw(const layer_file *file, const layer_record *record, image *picture,
                       texsim_error *error);

#endif
