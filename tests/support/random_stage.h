/* Seeded scenes, paths and options, for property tests of the engine. */
#ifndef SUPPORT_RANDOM_STAGE_H
#define SUPPORT_RANDOM_STAGE_H

#include "support/stage.h"

/* A stage of one of the two games with two forms, ready to replay. */
stage *random_stage(uint64_t seed);
/* The same, with sizes for most of its assets and a span scale for some instances. */
stage *random_sized_stage(uint64_t seed);

#endif
