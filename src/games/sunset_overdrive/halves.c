/* Finding one half of a .texture from the path of the other. */
#include "games/sunset_overdrive/halves.h"

#include "base/array.h"
#include "base/text.h"
#include "io/file.h"

#include <stdlib.h>
#include <string.h>

/* By sunset_half. */
static const char *const endings[][2] = {
    {".texture", ".hd.texture"},
    {".texture", "_hd.texture"},
    {".texture", ".raw"},
    {".texture.0", ".texture.1"},
};

bool sunset_may_be_hd(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with_folded(name, endings[i][SUNSET_HD]))
            return true;
    return text_ends_with_folded(name, ".texture");
}

size_t sunset_stem_length(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_with_folded(name, endings[i][SUNSET_SD]))
            return strlen(name) - strlen(endings[i][SUNSET_SD]);
    return strlen(name);
}

/* A stage keeps the halves at 0/PATH and 1/PATH. */
static bool find_in_stage(const char *path, sunset_half wanted, char **found, texsim_error *error)
{
    char *candidate = text_copy(path, error);
    if (!candidate)
        return false;
    char own = wanted == SUNSET_HD ? '0' : '1';
    for (char *c = strchr(candidate, own); c; c = strchr(c + 1, own)) {
        if ((c > candidate && !strchr("/\\", c[-1])) || (c[1] != '/' && c[1] != '\\'))
            continue;
        *c = wanted == SUNSET_HD ? '1' : '0';
        if (file_examine(candidate).kind == FILE_REGULAR) {
            *found = candidate;
            return true;
        }
        *c = own;
    }
    free(candidate);
    return true;
}

bool sunset_find_half(const char *path, sunset_half wanted, char **found, texsim_error *error)
{
    *found = NULL;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *own = endings[i][wanted == SUNSET_HD ? SUNSET_SD : SUNSET_HD];
        if (!text_ends_with_folded(path, own))
            continue;
        char *candidate = text_printf(error, "%.*s%s", (int)(strlen(path) - strlen(own)), path,
                                      endings[i][wanted]);
        if (!candidate)
            return false;
        if (file_examine(candidate).kind == FILE_REGULAR) {
            *found = candidate;
            return true;
        }
        free(candidate);
    }
    return find_in_stage(path, wanted, found, error);
}
