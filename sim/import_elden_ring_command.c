/* texsim import elden-ring: makes a scene from an unpacked install. */
#include "commands.h"
#include "mods.h"

#include <texsim/import_elden_ring.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_WORLD_AREA 60

/* Moves a repeating flag's values to `*next`, and returns where they start. */
static const char *const *take_values(const cli *invocation, const char *flag, const char ***next,
                                      size_t *count)
{
    const char **values = *next;
    *count = cli_count(invocation, flag);
    for (size_t i = 0; i < *count; i++)
        values[i] = cli_text_at(invocation, flag, i);
    *next += *count;
    return values;
}

static bool read_place(const cli *invocation, cli_argument argument, texsim_map_place *place)
{
    size_t name_size = strcspn(argument.value, "=");
    if (!argument.value[name_size] || name_size >= sizeof place->map)
        return texsim_fail(invocation->error, TEXSIM_ERROR_USAGE,
                           "--place takes a map and its offset, such as m13_00_00_00=120,0,-4.5, "
                           "not \"%s\"",
                           argument.value);
    memcpy(place->map, argument.value, name_size);

    argument.value += name_size + 1;
    cli offset_alone = *invocation;
    offset_alone.arguments = &argument;
    offset_alone.argument_count = 1;
    return cli_point(&offset_alone, "place", &place->offset);
}

static bool read_range(const cli *invocation, const char *flag, double *metres)
{
    return cli_number(invocation, flag, metres) &&
           (*metres > 0 ||
            texsim_fail(invocation->error, TEXSIM_ERROR_USAGE, "--%s must be above 0", flag));
}

static bool read_settings(const cli *invocation, texsim_map_place *places,
                          texsim_elden_ring_import *request)
{
    request->places = places;
    for (size_t i = 0; i < invocation->argument_count; i++)
        if (strcmp(invocation->arguments[i].flag->name, "place") == 0 &&
            !read_place(invocation, invocation->arguments[i], &places[request->place_count++]))
            return false;
    const char *dungeon_range = cli_text(invocation, "dungeon-range");
    if (dungeon_range && strcmp(dungeon_range, "none") == 0)
        request->dungeon_range = INFINITY;
    else if (!read_range(invocation, "dungeon-range", &request->dungeon_range))
        return false;
    int world = -1;
    if (!cli_choice(invocation, "area", &world))
        return false;
    request->area = world < 0 ? 0 : FIRST_WORLD_AREA + (uint32_t)world;
    return read_range(invocation, "tile-range", &request->tile_range);
}

static cli_status run(cli *invocation)
{
    texsim_elden_ring_import request = {.install = invocation->operands[0],
                                        .world = cli_has(invocation, "world"),
                                        .stand_in = cli_has(invocation, "stand-in"),
                                        .part_rows = cli_has(invocation, "part-rows"),
                                        .tile_range = TEXSIM_ELDEN_RING_TILE_RANGE,
                                        .dungeon_range = TEXSIM_ELDEN_RING_DUNGEON_RANGE,
                                        .threads = invocation->options.threads};
    const char **values = cli_allocate(invocation, invocation->argument_count, sizeof *values);
    texsim_map_place *places = cli_allocate(invocation, invocation->argument_count, sizeof *places);
    char *summary = NULL;
    mod_list mods = {0};
    if (values && places && read_settings(invocation, places, &request) &&
        mod_list_gather(invocation, &mods)) {
        const char **next = values;
        request.maps = take_values(invocation, "map", &next, &request.map_count);
        request.mods = mods.folders;
        request.mod_count = mods.count;
        request.params = take_values(invocation, "params", &next, &request.param_count);
        summary = texsim_import_elden_ring(&request, cli_text(invocation, "out"),
                                           invocation->monitor, invocation->error);
    }
    mod_list_free(&mods);
    free(places);
    free(values);
    return cli_print_result(invocation, summary);
}

static const cli_flag flags[] = {
    {.name = "map",
     .value = "NAME",
     .help = "a map such as m10_00_00_00, a pattern such as \"m60_*\", or a site of grace",
     .repeats = true,
     .required = true},
    {.name = "out", .value = "SCENE", .help = "the scene folder to write", .required = true},
    MOD_FLAGS,
    {.name = "params",
     .value = "PATH",
     .help =
         "a .param, CSV or XML table, a param binder or a folder, whose values replace the game's",
     .repeats = true},
    {.name = "area",
     .value = "60|61",
     .help = "the open world that patterns keep: the base game's or the expansion's"},
    {.name = "world", .help = "put a single dungeon in the open world's coordinates"},
    {.name = "place",
     .value = "MAP=X,Y,Z",
     .help = "a dungeon's offset in the open world, where the params have none or a wrong one",
     .repeats = true},
    {.name = "stand-in",
     .help = "keep a part without a model file, as a 2 m cube without textures"},
    {.name = "tile-range",
     .value = "METRES",
     .help = "how far away a 256 m tile is loaded; larger tiles scale with it (assumed: 384)"},
    {.name = "dungeon-range",
     .value = "METRES",
     .help = "how far away a dungeon's parts are loaded among other maps, or none (assumed: 384)"},
    {.name = "part-rows",
     .help = "let the draw row that an asset's part names replace its model's"},
    {0}};

const cli_command import_elden_ring_command = {
    .name = "import elden-ring",
    .summary = "make a scene from an unpacked Elden Ring install",
    .operands = "INSTALL",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .example = "texsim import elden-ring \"ELDEN RING/Game\" --map m10_00_00_00 --out stormveil",
    .run = run};
