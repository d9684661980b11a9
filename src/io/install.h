/* Finding files in a game's folder, and in mod folders laid over it, in any letter case. */
#ifndef IO_INSTALL_H
#define IO_INSTALL_H

#include "base/array.h"

/* Each folder is listed once, when a lookup first passes through it. So look files up on one
 * thread, and read them on many. Every string returned lasts as long as the install. */
typedef struct install install;

#define INSTALL_BASE 0 /* the game's own layer; the overlays follow from 1 */

typedef struct install_file {
    const char *path;     /* to open; NULL if there is no such file */
    const char *relative; /* to its layer's folder, spelled as on disk */
    uint32_t layer;
    bool is_directory;
} install_file;

/* Starts zeroed; the caller frees `items`. */
typedef ARRAY(install_file) install_files;

/* A later overlay wins over an earlier one. */
install *install_open(const char *directory, const char *const *overlays, size_t overlay_count,
                      texsim_error *error);
void install_free(install *game);

uint32_t install_layer_count(const install *game);
const char *install_layer_path(const install *game, uint32_t layer);

/* `relative` has either kind of slash, and can never lead outside the layers. Absence is no
 * failure: it leaves `found->path` NULL. */
bool install_find(install *game, const char *relative, install_file *found, texsim_error *error);
bool install_find_in(install *game, uint32_t layer, const char *relative, install_file *found,
                     texsim_error *error);

/* Appends a folder's entries from all layers, by name, each from the last layer that has it. */
bool install_list(install *game, const char *folder, install_files *entries, texsim_error *error);

/* Appends every file of one layer that is below `folder`, which is "" for all. */
bool install_walk(install *game, uint32_t layer, const char *folder, install_files *files,
                  texsim_error *error);

#endif
