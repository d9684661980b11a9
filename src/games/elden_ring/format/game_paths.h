/* How the names inside the game's files lead to other files of an install. */
#ifndef GAMES_ELDEN_RING_FORMAT_GAME_PATHS_H
#define GAMES_ELDEN_RING_FORMAT_GAME_PATHS_H

#include "games/elden_ring/format/map_id.h"

#define GAME_LAYOUT_FOLDER "map/mapstudio"
#define GAME_PARAM_FOLDER "regulation-bin" /* as WitchyBND unpacks regulation.bin */

/* Empty where the name leads nowhere. */
typedef struct game_path {
    char text[256];
} game_path;

/* The file's name in lower case, without its folders, its last extension and spaces at its end. */
game_path game_stem(const char *path);

game_path game_layout_path(map_id map);
game_path game_material_binder_path(const char *stem);

/* A model's name across the whole game. An asset's is its own, AEGggg_mmm; a map piece's, m and six
 * or eight digits, means something only in its map, whose name takes the place of the m. */
game_path game_model_stem(const char *model, map_id map);
game_path game_model_path(const char *stem);
/* The model's row in AssetEnvironmentGeometryParam; -1 if the name is not an asset's. */
int32_t game_asset_row(const char *model);

/* The aet package that holds a texture, given by its stem. */
game_path game_package_of(const char *texture);
game_path game_package_path(const char *package, bool low);

#endif
