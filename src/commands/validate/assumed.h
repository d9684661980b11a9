/* The rules that no game documents and that a validation depends on. */
#ifndef COMMANDS_VALIDATE_ASSUMED_H
#define COMMANDS_VALIDATE_ASSUMED_H

#include "commands/validate/validation.h"

typedef struct assumed_rules {
    texsim_assumption items[4];
    size_t count;
} assumed_rules;

assumed_rules validation_assumed(const texsim_validation *v);

#endif
