/* Encoding a picture as PNG. */
#ifndef DRAW_PNG_H
#define DRAW_PNG_H

#include "texture/image.h"

/* Appends the file's bytes. */
bool image_encode_png(const image *picture, buffer *png, texsim_error *error);

#endif
