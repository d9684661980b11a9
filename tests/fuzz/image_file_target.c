/* The header of any image that a glTF file can name, and where it says that the mips are. */
#include "games/per_mip/image_file.h"
#include "support/damage.h"

#include <stdlib.h>

FUZZ_TARGET(image_file);

FUZZ_TARGET(image_file)
{
    image_file file;
    if (!image_file_read(input, input.size, &file, error))
        return false;
    texsim_form all = {0};
    if (file.has_mips)
        image_file_place_mips(&file, &(texsim_form){.file = "image"}, 0, file.texture.mips, &all);
    if (file.texture.width == 0 || all.offset + all.length > input.size)
        abort();
    return true;
}
