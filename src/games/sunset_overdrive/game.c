/* Sunset Overdrive, as shared code sees it. */
#include "games/sunset_overdrive/game.h"

#include "report/game_report.h"

static const game_words words = {
    "instance", "SD", "HD",
    "Each texture has two forms: SD is resident while it is in use, and the HD stream adds the "
    "larger mips. An instance is HD when it has every HD stream that it wants."};
static const game_report report = {.words = &words};

const game_descriptor sunset_overdrive_game = {
    .name = SUNSET_OVERDRIVE,
    .policy = &sunset_overdrive_policy,
    .packaging = &sunset_overdrive_packaging,
    .payload = &sunset_overdrive_payload,
    .report = &report,
    .demo = &sunset_overdrive_demo,
    .inspect = &sunset_overdrive_inspect,
    .capture = &sunset_overdrive_capture,
};
