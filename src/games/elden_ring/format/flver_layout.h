/* Where a FLVER's tables are, for the readers of its materials and of its meshes. */
#ifndef GAMES_ELDEN_RING_FORMAT_FLVER_LAYOUT_H
#define GAMES_ELDEN_RING_FORMAT_FLVER_LAYOUT_H

#include "base/reader.h"
#include "texsim/geometry.h"

/* In the order of the file. */
typedef enum flver_table {
    FLVER_DUMMIES,
    FLVER_MATERIALS,
    FLVER_NODES,
    FLVER_MESHES,
    FLVER_FACE_SETS,
    FLVER_VERTEX_BUFFERS,
    FLVER_LAYOUTS,
    FLVER_TEXTURES,
    FLVER_TABLE_COUNT
} flver_table;

/* Offsets in a mesh's record. Each count is followed by the offset of its list. */
enum {
    FLVER_MESH_MATERIAL = 0x04,
    FLVER_MESH_NODE = 0x10,
    FLVER_MESH_PALETTE_COUNT = 0x14,
    FLVER_MESH_PALETTE_AT = 0x1C,
    FLVER_MESH_FACE_SET_COUNT = 0x20,
    FLVER_MESH_BUFFER_COUNT = 0x28
};

/* Offsets in the records of a face set, a vertex buffer and a layout. */
enum { FLVER_FACE_SET_INDEX_COUNT = 0x08, FLVER_FACE_SET_INDEX_BITS = 0x18 };
enum { FLVER_BUFFER_LAYOUT = 0x04, FLVER_BUFFER_VERTICES_AT = 0x1C };
enum { FLVER_LAYOUT_MEMBERS_AT = 0x0C };

/* What a member of a vertex means, and the ways to store one that have names here. */
enum { FLVER_POSITION = 0, FLVER_NORMAL = 3, FLVER_UV = 5 };
enum { FLVER_FLOAT2 = 0x01, FLVER_FLOAT3 = 0x02, FLVER_FLOAT4 = 0x03, FLVER_HALF4 = 0x2E };

typedef struct flver_header {
    reader file;
    uint32_t counts[FLVER_TABLE_COUNT];
    uint64_t tables_at[FLVER_TABLE_COUNT];
    uint64_t data_at; /* what the offsets of indices and vertices count from */
    texsim_box box;
    uint8_t index_bits; /* of a face set that does not give its own */
    bool utf16, is_speedtree;
} flver_header;

/* Checks that `bytes` holds every table. */
bool flver_read_header(byte_span bytes, flver_header *header, texsim_error *error);

/* The offset of a record, which must be one that the table has. */
uint64_t flver_record_at(const flver_header *header, flver_table table, uint32_t index);

#endif
