/* Binders, the game's flat archives: BND4, and the split pair of a BHF4 index and BDF4 data. */
#ifndef GAMES_ELDEN_RING_FORMAT_BINDER_H
#define GAMES_ELDEN_RING_FORMAT_BINDER_H

#include "base/arena.h"
#include "base/bytes.h"

typedef struct binder_member {
    const char *name; /* a path from another machine, so never one to write to; "" if none */
    int32_t id;       /* -1 if none */
    uint64_t offset;  /* within the BND4, or within the BDF4 */
    uint64_t stored_size, raw_size;
    bool compressed; /* by the binder; a member may also be a DCX file without this flag */
} binder_member;

/* Starts zeroed, and is freed whether or not parsing succeeded. */
typedef struct binder {
    bool split; /* the members' bytes are in the BDF4 file beside this one */
    char label[9];
    const binder_member *members;
    uint32_t member_count;
    arena memory;
} binder;

/* Whether the bytes start as a binder's index, those of older games included. */
bool binder_recognise(byte_span bytes);

/* Reads the records and names, so `index` may stop short of the members' bytes. */
bool binder_parse(byte_span index, binder *archive, texsim_error *error);
void binder_free(binder *archive);

/* `data` is the whole BND4, or the whole BDF4 of a split binder. */
bool binder_check_data(const binder *archive, byte_span data, texsim_error *error);

/* A member with any compression undone. `content` borrows from `data` or from `scratch`. */
bool binder_open_member(const binder_member *member, byte_span data, buffer *scratch,
                        byte_span *content, texsim_error *error);

typedef struct binder_entry {
    const char *name;
    int32_t id;
    byte_span content;
} binder_entry;

/* These write the layout that Elden Ring ships. Every buffer must be empty. */
bool binder_write(const binder_entry *entries, size_t count, buffer *out, texsim_error *error);
bool binder_write_split(const binder_entry *entries, size_t count, buffer *index, buffer *data,
                        texsim_error *error);

#endif
