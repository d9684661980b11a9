/* Elden Ring's groups: the models AEGnnn_mmm and the packages aetnnn_mmm of one number nnn. */
#ifndef COMMANDS_VALIDATE_GROUPS_H
#define COMMANDS_VALIDATE_GROUPS_H

#include "commands/validate/validation.h"

kinship group_kinship(const texsim_model *model, const texsim_asset *asset);

/* Whether two files are one, or are packages of one group. */
bool group_is_shared(const char *file, const char *other_file);

#endif
