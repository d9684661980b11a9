/* The naming rules of an install. */
#include "games/elden_ring/format/game_paths.h"

#include "base/text.h"
#include "io/path.h"

#include <stdio.h>
#include <string.h>

#define ASSET_SHAPE "aeg###_###"
#define PACKAGE_SHAPE "aet###_###"
#define BILLBOARDS_SHAPE PACKAGE_SHAPE "_billboards"

static TEXSIM_PRINTF(1, 2) game_path path_of(const char *format, ...)
{
    game_path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

static game_path folded(game_path path)
{
    for (char *c = path.text; *c; c++)
        *c = text_fold(*c);
    return path;
}

/* In `shape`, # stands for a digit. */
static bool starts_as(const char *text, const char *shape)
{
    for (; *shape; text++, shape++)
        if (*shape == '#' ? !text_is_digit(*text) : text_fold(*text) != *shape)
            return false;
    return true;
}

static bool is_shaped(const char *text, const char *shape)
{
    return starts_as(text, shape) && text[strlen(shape)] == '\0';
}

game_path game_stem(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    while (length > 0 && name[length - 1] == ' ')
        length--;
    return folded(path_of("%.*s", (int)length, name));
}

game_path game_layout_path(map_id map)
{
    return path_of("%s/%s.msb.dcx", GAME_LAYOUT_FOLDER, map_id_name(map).text);
}

game_path game_material_binder_path(const char *stem)
{
    return path_of("material/%s.matbinbnd.dcx", stem);
}

game_path game_model_stem(const char *model, map_id map)
{
    if (is_shaped(model, "m######") || is_shaped(model, "m########"))
        return path_of("%s_%s", map_id_name(map).text, model + 1);
    return path_of("%s", model);
}

game_path game_model_path(const char *stem)
{
    if (is_shaped(stem, ASSET_SHAPE))
        return folded(path_of("asset/aeg/%.6s/%s.geombnd.dcx", stem, stem));
    if (starts_as(stem, "m##_##_##_##_"))
        return folded(path_of("map/%.3s/%.12s/%s.mapbnd.dcx", stem, stem, stem));
    return (game_path){""};
}

int32_t game_asset_row(const char *model)
{
    if (!is_shaped(model, ASSET_SHAPE))
        return -1;
    int32_t row = 0;
    for (size_t i = 0; model[i]; i++)
        if (ASSET_SHAPE[i] == '#')
            row = row * 10 + (model[i] - '0');
    return row;
}

game_path game_package_of(const char *texture)
{
    const char *shape = starts_as(texture, BILLBOARDS_SHAPE) ? BILLBOARDS_SHAPE : PACKAGE_SHAPE;
    return path_of("%.*s", starts_as(texture, shape) ? (int)strlen(shape) : 0, texture);
}

game_path game_package_path(const char *package, bool low)
{
    return path_of("asset/aet/%.6s/%s%s.tpf.dcx", package, package, low ? "_l" : "");
}
