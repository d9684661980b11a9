/* What an import looked for and did not get: counted, listed in a file and summarised. */
#ifndef SCENE_MISSING_H
#define SCENE_MISSING_H

#include "base/arena.h"
#include "base/array.h"
#include "base/bytes.h"
#include "base/monitor.h"
#include "base/names.h"
#include "io/output.h"
#include "texsim/scene.h"

#define MISSING_FILE_NAME "missing.csv"

/* One constant for each kind of missing item: {"model", "models", "their instances are left out"}.
 */
typedef struct missing_kind {
    const char *one, *many;
    const char *effect;
} missing_kind;

/* Starts zeroed. */
typedef struct missing_list {
    ARRAY(struct missing_item) items;
    name_map by_key;
    arena text;
    buffer key;
} missing_list;

/* Counts one more use of the thing. `needed_by` is kept from its first use, and may be NULL. */
bool missing_add(missing_list *list, const missing_kind *kind, const char *name,
                 const char *needed_by, texsim_error *error);
/* The same for a thing that is there and cannot be read, for the reason in `cause`. If that is no
 * fault of the file (memory, cancellation), this fails with it instead. */
bool missing_add_damaged(missing_list *list, const missing_kind *kind, const char *name,
                         const char *needed_by, const texsim_error *cause, texsim_error *error);

/* Counts the uses of another list too. */
bool missing_merge(missing_list *list, const missing_list *other, texsim_error *error);

/* How many distinct things of a kind, or with NULL of all kinds. */
size_t missing_count(const missing_list *list, const missing_kind *kind);

/* Appends a line for each kind, for the terminal; nothing if the list is empty. */
void missing_summarise(const missing_list *list, buffer *text);
/* Warns of the first few damaged files, each with its cause. */
void missing_warn_of_damage(const missing_list *list, const texsim_monitor *monitor);

/* Writes MISSING_FILE_NAME, with only a header if nothing is missing. */
bool missing_put(const missing_list *list, output_set *set, texsim_error *error);
/* Saves the scene with that file beside it: both, or neither. */
bool missing_save_scene(const missing_list *list, const texsim_scene *scene, const char *directory,
                        texsim_error *error);

void missing_free(missing_list *list);

/* The first release's imports recorded no counts in scene.json. For a loaded scene that has none,
 * this takes them from MISSING_FILE_NAME, if that is there. A damaged one gets only a warning. */
bool missing_recover_counts(texsim_scene *scene, const texsim_monitor *monitor,
                            texsim_error *error);

#endif
