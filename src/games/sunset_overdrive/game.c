/* Sunset Overdrive, as shared code sees it. */
#include "games/sunset_overdrive/game.h"

const game_descriptor sunset_overdrive_game = {
    .name = SUNSET_OVERDRIVE,
    .policy = &sunset_overdrive_policy,
    .packaging = &sunset_overdrive_packaging,
    .payload = &sunset_overdrive_payload,
    .demo = &sunset_overdrive_demo,
    .inspect = &sunset_overdrive_inspect,
    .capture = &sunset_overdrive_capture,
};
