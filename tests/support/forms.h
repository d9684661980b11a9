/* Asset files with seeded pixels, and scenes on them. Spans last until the suite exits. */
#ifndef SUPPORT_FORMS_H
#define SUPPORT_FORMS_H

#include "codec/decompress.h"
#include "texsim/scene.h"

/* A TPF of one BC7 texture, a byte a texel: bare, or in a DCX. */
byte_span sample_package(uint32_t side, compression method);

/* The halves of a Sunset Overdrive texture whose HD stream, if declared, is twice as wide. */
byte_span sample_sd(uint32_t side, bool declares_hd, bool compressed);
byte_span sample_hd(uint32_t sd_side, bool compressed);

/* Its root is the scratch folder. */
texsim_scene *forms_scene(const char *game);
/* These add an asset with a low form alone, and give its index. */
uint32_t forms_add(texsim_scene *scene, texsim_form form);
uint32_t forms_add_package(texsim_scene *scene, const char *file, uint32_t side,
                           compression method);

#endif
