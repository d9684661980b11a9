/* Where each kept field lies in each form of a param, for the readers of those forms. */
#ifndef GAMES_ELDEN_RING_FORMAT_PARAM_SCHEMA_H
#define GAMES_ELDEN_RING_FORMAT_PARAM_SCHEMA_H

#include "games/elden_ring/format/param.h"

typedef enum param_type { PARAM_F32, PARAM_I32, PARAM_U8, PARAM_BIT } param_type;

typedef struct param_field {
    const char *name;
    param_type type;
    uint32_t offset;     /* in a binary row */
    uint32_t position;   /* among the values of an export without names */
    const char *aliases; /* what older exports call it, as "a|b" */
} param_field;

typedef struct param_schema {
    const char *name, *type_name;
    uint32_t row_size;
    bool has_positions;   /* false where they depend on whether the export has padding */
    uint32_t value_count; /* in an exported row without padding; 0 if it varies by tool */
    const param_field *fields;
    size_t field_count;
} param_schema;

const param_schema *param_schema_of(param_table which);

/* Appends a row with no values. NULL on failure. */
param_row *param_add_row(param_rows *rows, int64_t id, texsim_error *error);
/* Fails if the field's type cannot hold the value. */
bool param_set(const param_schema *schema, param_row *row, size_t field, double value,
               texsim_error *error);
bool param_set_text(const param_schema *schema, param_row *row, size_t field, const char *text,
                    texsim_error *error);

bool param_is_binary(byte_span file);
bool param_binary_has_type(const param_schema *schema, byte_span file);

/* Each form's reader appends the rows in the file's order. */
bool param_read_binary(const param_schema *schema, byte_span file, param_rows *rows,
                       texsim_error *error);
bool param_read_csv(const param_schema *schema, param_file file, param_rows *rows,
                    texsim_error *error);
bool param_read_xml(const param_schema *schema, byte_span file, param_rows *rows,
                    texsim_error *error);

/* The text without its byte-order mark and leading white space. */
byte_span param_text_start(byte_span file);

#endif
