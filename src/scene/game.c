/* Finding a game by its name. */
#include "scene/game.h"

#include "base/error.h"
#include "base/text.h"

const game_descriptor *game_find(const char *name)
{
    static const game_descriptor generic = {0};
    for (const game_descriptor *const *game = game_registry; name && *game; game++)
        if (text_equal_folded((*game)->name, name))
            return *game;
    return &generic;
}

const texsim_policy *texsim_policy_find(const char *game, texsim_error *error)
{
    const texsim_policy *policy = game_find(game)->policy;
    if (policy)
        return policy;
    text_list known = {0};
    for (const game_descriptor *const *other = game_registry; *other; other++)
        if ((*other)->policy)
            text_list_add(&known, (*other)->name);
    texsim_fail(error, TEXSIM_ERROR_INPUT, "there is no rule for the game '%s'; the games are %s",
                game ? game : "", known.text);
    return NULL;
}
