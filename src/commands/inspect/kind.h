/* A kind of file that `inspect` knows, and what a kind can do with its findings.
 *
 * A kind describes its file once, as facts, from which both the text and the JSON are made. */
#ifndef COMMANDS_INSPECT_KIND_H
#define COMMANDS_INSPECT_KIND_H

#include "io/json.h"
#include "texsim/monitor.h"
#include "texture/texture.h"

typedef struct inspection inspection;

typedef struct inspect_file {
    const char *path; /* to find companion files */
    const char *name; /* without its folder */
    byte_span bytes;  /* all of it, with any DCX wrapper undone */
} inspect_file;

typedef struct inspect_kind {
    const char *name; /* the "kind" fact: "tpf" */
    bool (*recognises)(const inspect_file *file);
    bool (*describe)(inspection *run, const inspect_file *file, texsim_error *error);
    bool compares;  /* it can be given the asset's other form */
    bool head_only; /* its files can be huge: `bytes` is only their start, and it reads the rest */
} inspect_kind;

/* The table of kinds. NULL if none recognises the file. */
const inspect_kind *inspect_find_kind(const inspect_file *file);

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
