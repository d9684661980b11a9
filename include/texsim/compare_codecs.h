/* Which codec loads a scene fastest on a device, found by really recompressing its files. */
#ifndef TEXSIM_COMPARE_CODECS_H
#define TEXSIM_COMPARE_CODECS_H

#include "texsim/options.h"
#include "texsim/trace.h"

TEXSIM_BEGIN

/* The codecs that are tried by default. */
#define TEXSIM_CODECS_TRIED "zstd:3,zstd:19,lz4,lz4hc,deflate,none"

/* What to compare. Start it from {0}: only the scene is required. */
typedef struct texsim_codecs_setup {
    /* The scene, as it was loaded or built. At least one form needs a file. */
    const texsim_scene *scene;
    /* A path to replay under each codec. Default NULL: none. */
    const texsim_trace *trace;
    /* The device, the threads, and the rules of the replays. Default: texsim_options_default(). */
    const texsim_options *options;
    /* Up to 12 of zstd, lz4, lz4hc, deflate and none, with commas between them. A level may follow
     * a colon. Default NULL: TEXSIM_CODECS_TRIED. */
    const char *tried;
    /* Files are recompressed until they hold this many decoded bytes, and the rest are estimated.
     * UINT64_MAX takes every file. Default 0, which means 64 MiB. */
    uint64_t sample_bytes;
    /* The folder for codecs.json, codecs.csv and codecs.png. Default NULL: nothing is written. */
    const char *directory;
    /* Recorded in the JSON as what made the result. Default NULL. */
    const char *command;
    /* Return the JSON in place of the text for people. Default false. */
    bool json;
    /* Who gets warnings and progress. Default NULL: no one. */
    const texsim_monitor *monitor;
    TEXSIM_RESERVED(16);
} texsim_codecs_setup;

/* Compares the scene as it is shipped with each codec tried. Free the result with texsim_text_free.
 * It fails if no file can be decoded. */
TEXSIM_API char *texsim_compare_codecs(const texsim_codecs_setup *setup, texsim_error *error);

TEXSIM_END
#endif
