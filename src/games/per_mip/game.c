/* Per-mip streaming, as shared code sees it. */
#include "games/per_mip/game.h"

#include "commands/validate/capture_rules.h"

static const capture_rules capture = {
    .refusal = "a capture table says full or low, and not which mips were resident"};

const game_descriptor per_mip_game = {
    .name = PER_MIP,
    .policy = &per_mip_policy,
    .options = &per_mip_options,
    .payload = &per_mip_payload,
    .demo = &per_mip_demo,
    .packaging = &per_mip_packaging,
    .capture = &capture,
};
