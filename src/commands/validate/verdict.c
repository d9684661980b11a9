/* The words for verdicts and obstacles, and sums over a tally. */
#include "commands/validate/validation.h"

#include <math.h>

const char *texsim_verdict_name(texsim_verdict verdict)
{
    static const char *const names[TEXSIM_VERDICT_COUNT] = {
        "agree", "too_low", "too_high", "in_band", "ambiguous", "unmatched", "left_out"};
    return names[verdict];
}

const obstacle_info *obstacle_describe(obstacle o)
{
    static const obstacle_info obstacles[OBSTACLE_COUNT] = {
        [OBSTACLE_NONE] = {"", "", TEXSIM_VERDICT_AGREE},
        [OBSTACLE_UNKNOWN_TEXTURE] = {"unknown_texture", "the texture is not one of the scene's",
                                      TEXSIM_VERDICT_UNMATCHED},
        [OBSTACLE_UNKNOWN_INSTANCE] = {"unknown_instance", "no instance has the name or origin",
                                       TEXSIM_VERDICT_UNMATCHED},
        [OBSTACLE_NOT_IN_MODEL] = {"not_in_model", "the instance's model does not use the asset",
                                   TEXSIM_VERDICT_UNMATCHED},
        [OBSTACLE_BOTH_FORMS] = {"both_forms", "both forms have the texture's key or name",
                                 TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_SEVERAL_GROUPS] = {"several_groups", "several groups have the texture's key",
                                     TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_SEVERAL_ASSETS] = {"several_assets",
                                     "the model has the texture in assets that switch apart",
                                     TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_SHARED_ORIGIN] = {"shared_origin",
                                    "several instances have the origin and the texture",
                                    TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_SEVERAL_OFFSETS] = {"several_offsets", "several offsets fit the frame",
                                      TEXSIM_VERDICT_AMBIGUOUS},
        [OBSTACLE_NO_BORDER] = {"no_border", "the instance has no row, or its B is 0 or 9999",
                                TEXSIM_VERDICT_LEFT_OUT},
        [OBSTACLE_ONE_FORM] = {"one_form", "the asset has only one form", TEXSIM_VERDICT_LEFT_OUT},
    };
    return &obstacles[o];
}

uint64_t tally_wrong(const texsim_tally *tally)
{
    return tally->slots[TEXSIM_VERDICT_TOO_LOW] + tally->slots[TEXSIM_VERDICT_TOO_HIGH];
}

uint64_t tally_all(const texsim_tally *tally)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < TEXSIM_VERDICT_COUNT; i++)
        sum += tally->slots[i];
    return sum;
}

uint64_t texsim_tally_compared(const texsim_tally *tally)
{
    return tally->slots[TEXSIM_VERDICT_AGREE] + tally_wrong(tally);
}

double texsim_tally_agreement(const texsim_tally *tally)
{
    uint64_t compared = texsim_tally_compared(tally);
    return compared > 0 ? (double)tally->slots[TEXSIM_VERDICT_AGREE] / (double)compared : NAN;
}
