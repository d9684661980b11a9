/* What the FLVER reader and writer agree on. */
#ifndef FORMAT_ELDEN_RING_FLVER_LAYOUT_H
#define FORMAT_ELDEN_RING_FLVER_LAYOUT_H

#define FLVER_MAGIC "FLVER"
#define FLVER_LITTLE_ENDIAN "L"

enum { FLVER_FIRST_VERSION = 0x20000, FLVER_ELDEN_RING_VERSION = 0x2001A };

/* Offsets in the header. */
enum {
    FLVER_DATA_AT = 0x0C,
    FLVER_COUNTS_AT = 0x14,
    FLVER_UTF16_AT = 0x49,
    FLVER_MORE_COUNTS_AT = 0x50,
    FLVER_HEADER_SIZE = 0x80
};

/* The sizes of records, in the order of their tables. */
enum {
    FLVER_DUMMY_SIZE = 64,
    FLVER_MATERIAL_SIZE = 32,
    FLVER_NODE_SIZE = 128,
    FLVER_MESH_SIZE = 48,
    FLVER_FACE_SET_SIZE = 32,
    FLVER_VERTEX_BUFFER_SIZE = 32,
    FLVER_LAYOUT_SIZE = 16,
    FLVER_TEXTURE_SIZE = 32
};

enum { FLVER_MESH_MATERIAL = 0x04, FLVER_MESH_FACE_SET_COUNT = 0x20 };

#endif
