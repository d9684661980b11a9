/* The state of one inspection, which the kinds do not see. */
#ifndef COMMANDS_INSPECT_INSPECTION_H
#define COMMANDS_INSPECT_INSPECTION_H

#include "base/arena.h"
#include "base/names.h"
#include "commands/inspect/kind.h"
#include "io/output.h"
#include "texsim/inspect.h"

struct inspection {
    const texsim_inspect_options *options;
    const texsim_monitor *monitor;
    const inspect_file *other;
    const char *path; /* of the file being described */
    bool in_folder;
    json_t *facts;

    buffer raw;
    bool has_raw;

    output_set *pictures; /* NULL if none are wanted */
    name_map picture_names;
    arena text;
    size_t picture_count;
    /* Why the last texture was not drawn; its code is TEXSIM_OK if all were. */
    texsim_error undrawn;
};

extern const inspect_kinds inspect_texture_files;

/* The chosen face and slice of a mip. */
texture_place inspect_place(const inspection *run, uint32_t mip);

/* One texture of a package may lack a place that the others have. That is noted in `undrawn`. */
bool inspect_has_place(inspection *run, const char *name, const texture_info *texture,
                       texture_place place);

/* Adds a picture of the chosen place, whose name says which if it is not the default. */
bool inspect_add_view(inspection *run, const char *name, const char *suffix, const image *picture,
                      texsim_error *error);

/* The facts as text for people, which the caller frees. */
char *inspect_facts_text(json_t *facts, texsim_error *error);

#endif
