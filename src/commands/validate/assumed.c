/* Which assumed rules a validation used. */
#include "commands/validate/assumed.h"

assumed_rules validation_assumed(const texsim_validation *v)
{
    const findings *f = &v->findings;
    bool unreplayed = texsim_tally_compared(&f->total) > f->pinned + f->replayed;
    const struct {
        bool used;
        texsim_assumption rule;
    } rules[] = {
        {!v->per_instance,
         {"screen-height", "HD is wanted where the SD top mip would be magnified on screen"}},
        {unreplayed, {"settled", "the frame is past any load's ramp, and no form is loading"}},
        {f->pinned > 0, {"pin", "the scene's pinned assets ignore the level"}},
        {f->replayed > 0, {"trace", "the replay's activation, ramp and loading; see its summary"}},
    };
    assumed_rules used = {.count = 0};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].used)
            used.items[used.count++] = rules[i].rule;
    return used;
}
