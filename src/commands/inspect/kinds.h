/* The kinds of file that `inspect` knows. */
#ifndef COMMANDS_INSPECT_KINDS_H
#define COMMANDS_INSPECT_KINDS_H

#include "commands/inspect/kind.h"

extern const inspect_kind inspect_tpf_kind, inspect_dds_kind, inspect_binder_kind;
extern const inspect_kind inspect_sd_kind, inspect_hd_kind;
extern const inspect_kind inspect_splat_map_kind, inspect_ground_layer_kind, inspect_geochunk_kind;

/* For a binder, whose members may be these. */
bool inspect_add_package(inspection *run, byte_span tpf, texsim_error *error);
bool inspect_add_dds(inspection *run, const inspect_file *file, texture_info *texture,
                     texsim_error *error);

#endif
