/* A kind of file that `inspect` knows, and what a kind can do with its findings.
 *
 * A kind describes its file once, as facts, from which both the text and the JSON are made. */
#ifndef COMMANDS_INSPECT_KIND_H
#define COMMANDS_INSPECT_KIND_H

#include "io/json.h"
#include "texsim/codec.h"
#include "texsim/monitor.h"
#include "texture/texture.h"

typedef struct inspection inspection;

typedef struct inspect_file {
    const char *path; /* to find companion files */
    const char *name; /* without its folder */
    byte_span bytes;  /* all of it, with any wrapper undone */
} inspect_file;

typedef struct inspect_kind {
    const char *name;  /* the "kind" fact: "dds" */
    const char *label; /* in lists for people: "DDS"; NULL to be left out of them */
    bool (*recognises)(const inspect_file *file);
    bool (*describe)(inspection *run, const inspect_file *file, texsim_error *error);
    bool compares;  /* it can be given the asset's other form */
    bool head_only; /* its files can be huge: `bytes` is only their start, and it reads the rest */
    bool holds_textures; /* so it is opened when a folder is inspected */
    bool name_only;      /* only its name gives it away, so it is tried after all other kinds */
} inspect_kind;

/* What undoing a wrapper gave. */
typedef struct inspect_unwrapped {
    const char *tag; /* the wrapper's own word for its codec */
    texsim_codec codec;
    byte_span content;
} inspect_unwrapped;

/* A layer of compression that may be round a file of any kind. */
typedef struct inspect_wrapper {
    const char *name;  /* the fact that holds its tag */
    const char *label; /* in lists for people */
    bool (*recognises)(byte_span bytes);
    /* The content points into `storage`. */
    bool (*undo)(const inspect_file *file, buffer *storage, inspect_unwrapped *result,
                 const texsim_monitor *monitor, texsim_error *error);
} inspect_wrapper;

/* A game descriptor's `inspect` member. */
typedef struct inspect_kinds {
    const inspect_kind *kinds;
    size_t count;
    const inspect_wrapper *wrapper; /* NULL if the game has none */
} inspect_kinds;

/* Searches the shared kinds and every game's. NULL if none recognises the file. */
const inspect_kind *inspect_find_kind(const inspect_file *file);

/* Whether the user gave a pattern for names, and whether a name passes it. */
bool inspect_is_filtered(const inspection *run);
bool inspect_takes(const inspection *run, const char *name);

/* Adds an object's members to the facts, and takes it over; NULL is an allocation that failed, so
 * the result of json_pack can be passed as it is. The text shows a number or string as a line, an
 * object as a group of lines and an array of objects as a table. A key that ends in "bytes" is
 * shown as a size. */
bool inspect_add_facts(inspection *run, json_t *object, texsim_error *error);
/* Appends an object to the array of facts under `table`, and takes it over likewise. */
bool inspect_add_row(inspection *run, const char *table, json_t *row, texsim_error *error);

/* Lists a texture under "textures", and draws it if pictures are wanted. */
bool inspect_add_texture(inspection *run, const char *name, const texture_info *texture,
                         texsim_error *error);

/* The same for a DDS file, which may be a member of an archive. */
bool inspect_add_dds(inspection *run, const inspect_file *file, texture_info *texture,
                     texsim_error *error);

/* Reads a file that belongs with the one being described, such as the other half of an archive. */
bool inspect_read_companion(const inspection *run, const char *path, buffer *out,
                            texsim_error *error);

/* Whether the file is one of a folder's, of which only the textures are wanted. */
bool inspect_in_folder(const inspection *run);

/* The second file that the user gave, or NULL. */
const inspect_file *inspect_other(const inspection *run);
/* Lists under "comparisons" what a pop-in costs, and draws the forms side by side. */
bool inspect_compare(inspection *run, const char *name, const texture_info *low,
                     const texture_info *full, texsim_error *error);

/* For a picture that is no texture. `name` has no extension, and is made safe and unique. */
bool inspect_wants_pictures(const inspection *run);
bool inspect_add_picture(inspection *run, const char *name, const image *picture,
                         texsim_error *error);

/* What --raw writes, for a kind with compression of its own; otherwise it is the file's bytes. */
bool inspect_wants_raw(const inspection *run);
bool inspect_set_raw(inspection *run, byte_span bytes, texsim_error *error);

/* A name without an ending that it may have. It lasts as long as the inspection. */
const char *inspect_stem(inspection *run, const char *name, const char *ending,
                         texsim_error *error);

const texsim_monitor *inspect_monitor(const inspection *run);

#endif
