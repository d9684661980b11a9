/* Per-mip streaming, as shared code sees it. */
#include "games/per_mip/game.h"

#include "commands/validate/capture_rules.h"
#include "report/game_report.h"

static const capture_rules capture = {
    .refusal = "a capture table says full or low, and not which mips were resident"};

static const game_words words = {
    "instance", "low", "full",
    "A texture's smallest mips are its low form, and each larger mip streams alone. An instance is "
    "full when it has every mip that it wants, and low when it wants none."};
static const game_report report = {.words = &words};

const game_descriptor per_mip_game = {
    .name = PER_MIP,
    .policy = &per_mip_policy,
    .options = &per_mip_options,
    .payload = &per_mip_payload,
    .demo = &per_mip_demo,
    .packaging = &per_mip_packaging,
    .report = &report,
    .capture = &capture,
};
