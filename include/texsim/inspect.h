/* Describing a game file, undoing its compression and drawing its textures. */
#ifndef TEXSIM_INSPECT_H
#define TEXSIM_INSPECT_H

#include "texsim/error.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Start from texsim_inspect_options_default. */
typedef struct texsim_inspect_options {
    /* The file of the asset's other form, to compare the two. Default NULL: no comparison. */
    const char *other;
    /* A file to write, with the compression undone. Default NULL: none. */
    const char *raw;
    /* A folder in which to write a picture of each texture. Default NULL: no pictures. */
    const char *png;
    /* A pattern, with * and ?, for the names of the textures to take. Default NULL: all. */
    const char *only;
    /* The mip to draw. Default 0, the largest. */
    uint32_t mip;
    /* The face of a cube map to draw: 0 to 5 are +X, -X, +Y, -Y, +Z and -Z. Default TEXSIM_NONE:
     * all six, as a cross. */
    uint32_t face;
    /* The slice of a volume, or the layer of an array, to draw. Default 0. */
    uint32_t slice;
    /* Whether the description is JSON. Default false: it is text for people. */
    bool json;
    TEXSIM_RESERVED(16);
} texsim_inspect_options;

/* Options that describe the file and write nothing. */
TEXSIM_API texsim_inspect_options texsim_inspect_options_default(void);

/* Describes the file at `path`, or every texture in and below a folder, and writes what the options
 * ask for. `options` and `monitor` may be NULL. Free the description with texsim_text_free. */
TEXSIM_API char *texsim_inspect(const char *path, const texsim_inspect_options *options,
                                const texsim_monitor *monitor, texsim_error *error);

TEXSIM_END
#endif
