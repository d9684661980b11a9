/* The tables of the Elden Ring demo. Sizes are multiples of 1/4 m, which a float holds exactly. */
#include "games/elden_ring/demo/demo.h"

#define NONE NO_PACKAGE
#define FREE TEXSIM_PIN_NONE

const pixel_format demo_texture_formats[DEMO_TEXTURES_PER_PACKAGE] = {PIXEL_BC1, PIXEL_BC7};

const demo_package demo_packages[DEMO_PACKAGE_COUNT] = {
    [MEADOW] = {"aet001_010", PAINT_GRASS, 1024, 3, 8, FREE},
    [FOREST_FLOOR] = {"aet001_020", PAINT_DIRT, 512, 2, 4, FREE},
    [PAVING] = {"aet001_030", PAINT_COBBLES, 512, 2, 4, FREE},
    [GRIME] = {"aet003_347", PAINT_SAND, 256, 2, 4, TEXSIM_PIN_FULL},
    [MOSS] = {"aet007_050", PAINT_GRASS, 256, 2, 2, FREE},
    [TRIM] = {"aet098_004", PAINT_METAL, 256, 1, 1, TEXSIM_PIN_LOW},
    [PLASTER] = {"aet110_001", PAINT_PLASTER, 1024, 3, 4, FREE},
    [TIMBER] = {"aet110_002", PAINT_WOOD, 512, 3, 2, FREE},
    [THATCH] = {"aet110_003", PAINT_ROOF, 512, 2, 4, FREE},
    [CHAPEL_STONE] = {"aet110_010", PAINT_BRICK, 1024, 3, 8, FREE},
    [CRATES] = {"aet110_020", PAINT_WOOD, 256, 2, 1, FREE},
    [IRONWORK] = {"aet110_021", PAINT_METAL, 256, 2, 1, FREE},
    [FENCING] = {"aet110_030", PAINT_BARK, 256, 2, 2, FREE},
    [CLOTH] = {"aet110_040", PAINT_PLASTER, 512, 3, 2, FREE},
    [RAMPART] = {"aet210_001", PAINT_STONE, 1024, 3, 8, FREE},
    [TOWER_STONE] = {"aet210_002", PAINT_STONE, 512, 2, 8, FREE},
    [KEEP_STONE] = {"aet210_003", PAINT_FACADE, 1024, 3, 16, FREE},
    [SLATES] = {"aet210_004", PAINT_ROOF, 512, 3, 4, FREE},
    [GATE_WOOD] = {"aet210_010", PAINT_WOOD, 512, 3, 4, FREE},
    [MARBLE] = {"aet210_020", PAINT_CONCRETE, 512, 3, 2, FREE},
    [ARMS] = {"aet210_030", PAINT_METAL, 512, 3, 1, FREE},
    [RUBBLE] = {"aet210_040", PAINT_COBBLES, 256, 2, 1, FREE},
    [OAK_BARK] = {"aet800_001", PAINT_BARK, 512, 2, 2, FREE},
    [OAK_LEAVES] = {"aet800_002", PAINT_LEAVES, 512, 2, 4, FREE},
    [PINE_BARK] = {"aet800_003", PAINT_BARK, 512, 3, 2, FREE},
    [PINE_NEEDLES] = {"aet800_004", PAINT_LEAVES, 512, 2, 4, FREE},
    [SHRUBS] = {"aet800_010", PAINT_LEAVES, 256, 2, 2, FREE},
    [BOULDERS] = {"aet800_020", PAINT_ROCK, 1024, 3, 4, FREE},
    [RUINS] = {"aet800_030", PAINT_STONE, 512, 3, 4, FREE},
    [GOLD_LEAVES] = {"aet800_040", PAINT_LEAVES, 512, 1, 16, FREE}};

/* Id, B, P, s and draw distance. A border of 9999 is always full, and one of 0 never switches. */
const texsim_draw_param demo_draw_rows[DEMO_DRAW_ROW_COUNT] = {
    {10, 0, 1, 1, 48},      {20, 10, 1, 1, 48},      {30, 20, 1, 1, 64},      {40, 20, 1, 1, 128},
    {50, 30, 1, 1, 160},    {60, 40, 1, 1, 256},     {70, 60, 2, 1, 320},     {80, 100, 5, 1, 9999},
    {90, 150, 10, 1, 9999}, {100, 9999, 0, 1, 9999}, {1000, 512, 10, 1, 9999}};

const demo_model demo_models[DEMO_MODEL_COUNT] = {
    [MEADOW_GROUND] = {"m000100", {128, 16, 128}, -8, 1000, {MEADOW, FOREST_FLOOR, NONE}},
    [FOREST_GROUND] = {"m000200", {128, 16, 128}, -8, 1000, {FOREST_FLOOR, MOSS, NONE}},
    [CASTLE_GROUND] = {"m000300", {64, 2, 64}, -2, 80, {PAVING, GRIME, NONE}},

    [COTTAGE] = {"AEG110_001", {9, 4, 7}, 0, 60, {PLASTER, TIMBER, GRIME}},
    [COTTAGE_ROOF] = {"AEG110_002", {10, 3.5, 8}, 4, 70, {THATCH, MOSS, NONE}},
    [DOOR] = {"AEG110_003", {1.5, 2.25, 7.25}, 0, 30, {TIMBER, TRIM, NONE}},
    [CHAPEL] = {"AEG110_010", {12, 18, 24}, 0, 80, {CHAPEL_STONE, SLATES, GRIME}},
    [WELL] = {"AEG110_011", {2.5, 3, 2.5}, 0, 40, {CHAPEL_STONE, IRONWORK, NONE}},
    [CRATE] = {"AEG110_020", {1, 1, 1}, 0, 30, {CRATES, NONE}},
    [BARREL] = {"AEG110_021", {0.75, 1.25, 0.75}, 0, 30, {CRATES, IRONWORK, NONE}},
    [CART] = {"AEG110_022", {2, 1.75, 4}, 0, 40, {TIMBER, IRONWORK, NONE}},
    [FENCE] = {"AEG110_030", {3, 1.25, 0.25}, 0, 40, {FENCING, NONE}},
    [STALL] = {"AEG110_040", {3.5, 2.75, 2.5}, 0, 50, {CLOTH, TIMBER, NONE}},
    [LANTERN] = {"AEG110_041", {0.5, 2.5, 0.5}, 0, 20, {IRONWORK, TRIM, NONE}},

    [WALL] = {"AEG210_001", {8, 12, 3}, 0, 70, {RAMPART, GRIME, NONE}},
    [TOWER] = {"AEG210_002", {12, 26, 12}, 0, 80, {TOWER_STONE, RAMPART, GRIME}},
    [TOWER_ROOF] = {"AEG210_003", {13, 9, 13}, 26, 80, {SLATES, TRIM, NONE}},
    [KEEP] = {"AEG210_004", {36, 44, 28}, 0, 90, {KEEP_STONE, SLATES, GRIME}},
    [GATE] = {"AEG210_010", {8, 10, 2}, 0, 60, {GATE_WOOD, IRONWORK, TRIM}},
    [STATUE] = {"AEG210_020", {1.5, 4.5, 1.5}, 0, 50, {MARBLE, MOSS, NONE}},
    [BANNER] = {"AEG210_021", {1.5, 5, 0.25}, 5, 50, {CLOTH, TRIM, NONE}},
    [WEAPON_RACK] = {"AEG210_030", {2, 2, 0.75}, 0, 30, {ARMS, GATE_WOOD, NONE}},
    [DEBRIS] = {"AEG210_040", {1.5, 0.5, 1.5}, 0, 20, {RUBBLE, NONE}},
    [BRAZIER] = {"AEG210_041", {1, 1.5, 1}, 0, 40, {ARMS, GRIME, NONE}},

    [OAK] = {"AEG800_001", {11, 14, 11}, 0, 60, {OAK_BARK, OAK_LEAVES, NONE}},
    [PINE] = {"AEG800_002", {6, 19, 6}, 0, 70, {PINE_BARK, PINE_NEEDLES, NONE}},
    [BUSH] = {"AEG800_010", {2.5, 1.5, 2.5}, 0, 40, {SHRUBS, NONE}},
    [FERN] = {"AEG800_011", {1, 0.75, 1}, 0, 10, {SHRUBS, NONE}},
    [ROCK] = {"AEG800_020", {3, 2, 2.5}, -0.5, 50, {BOULDERS, MOSS, NONE}},
    [CLIFF] = {"AEG800_021", {24, 16, 12}, -4, 80, {BOULDERS, MOSS, GRIME}},
    [RUIN_ARCH] = {"AEG800_030", {7, 8, 2}, 0, 60, {RUINS, MOSS, NONE}},
    [GRAVESTONE] = {"AEG800_031", {0.75, 1.25, 0.25}, 0, 30, {RUINS, NONE}},
    [GREAT_TREE] = {"AEG800_040", {70, 110, 70}, 0, 100, {GOLD_LEAVES, OAK_BARK, NONE}}};

msb_kind demo_model_kind(const demo_model *model)
{
    return model->name[0] == 'm' ? MSB_MAP_PIECE : MSB_ASSET;
}

texsim_box demo_model_box(const demo_model *model)
{
    texsim_vec3 size = model->size;
    return (texsim_box){{-size.x / 2, model->base, -size.z / 2},
                        {size.x / 2, model->base + size.y, size.z / 2}};
}

uint32_t demo_model_material_count(const demo_model *model)
{
    uint32_t count = 0;
    while (count < DEMO_MOST_MATERIALS && model->materials[count] != NO_PACKAGE)
        count++;
    return count;
}
