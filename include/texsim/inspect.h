/* Describing a game file, undoing its compression and drawing its textures. */
#ifndef TEXSIM_INSPECT_H
#define TEXSIM_INSPECT_H

#include "texsim/error.h"
#include "texsim/monitor.h"

TEXSIM_BEGIN

/* Every text may be NULL, which is its default. */
typedef struct texsim_inspect_options {
    const char *other; /* the file of the asset's other form, to compare the two */
    const char *raw;   /* a file to write, with the compression undone */
    const char *png;   /* a folder to write a picture of each texture in */
    const char *only;  /* a pattern, with * and ?, for the names of the textures to take */
    uint32_t mip;      /* 0 */
    uint32_t face;     /* TEXSIM_NONE: a cube map is drawn as a cross; 0 to 5 are +X to -Z */
    uint32_t slice;    /* 0; of a volume or an array */
    bool json;         /* false: the description is for people */
} texsim_inspect_options;

TEXSIM_API texsim_inspect_options texsim_inspect_options_default(void);

/* Returns the description; free it with texsim_text_free. */
TEXSIM_API char *texsim_inspect(const char *path, const texsim_inspect_options *options,
                                const texsim_monitor *monitor, texsim_error *error);

TEXSIM_END
#endif
