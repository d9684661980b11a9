/* Forza Horizon, as shared code sees it. */
#include "games/forza_horizon/game.h"

#include "commands/validate/capture_rules.h"

static const capture_rules capture = {
    .refusal = "its ground is drawn from composited tiles, so a capture shows no asset's form"};

const game_descriptor forza_horizon_game = {
    .name = FORZA_HORIZON,
    .policy = &forza_horizon_policy,
    .report = &forza_horizon_report,
    .payload = &forza_horizon_payload,
    .demo = &forza_horizon_demo,
    .inspect = &forza_horizon_inspect,
    .capture = &capture,
};
