/* Finding a game's policy. */
#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "policy/policies.h"

#include <stdio.h>
#include <string.h>

static const texsim_policy *const policies[] = {&elden_ring_policy, &sunset_overdrive_policy,
                                                &forza_horizon_policy};

const texsim_policy *texsim_policy_find(const char *game, texsim_error *error)
{
    char known[256] = "";
    for (size_t i = 0, used = 0; i < COUNT_OF(policies); i++, used = strlen(known)) {
        if (text_equal_folded(policies[i]->name, game))
            return policies[i];
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", policies[i]->name);
    }
    (void)FAIL(error, TEXSIM_ERROR_INPUT, "there is no rule for the game '%s'; the games are %s",
               game, known);
    return NULL;
}
