/* Inspecting Forza Horizon's splat maps, layer files and archives. */
#include "base/array.h"
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/text.h"
#include "commands/inspect/kind.h"
#include "games/forza_horizon/format/splat.h"
#include "games/forza_horizon/game.h"
#include "games/forza_horizon/import/archive.h"
#include "io/file.h"
#include "io/path.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Frees the picture. */
static bool add_picture(inspection *run, const char *name, image *picture, texsim_error *error)
{
    bool ok = inspect_add_picture(run, name, picture, error);
    image_free(picture);
    return ok;
}

/* Splat maps */

static bool recognises_splat(const inspect_file *file)
{
    return splat_recognise(file->bytes) || text_ends_with_folded(file->name, SPLAT_EXTENSION);
}

static bool add_place(inspection *run, const char *file_name, texsim_error *error)
{
    splat_name name;
    return !splat_name_parse(file_name, &name) ||
           inspect_add_facts(run,
                             json_pack("{s:{s:i, s:i, s:i, s:i, s:o}}", "cell", "x", name.x, "z",
                                       name.z, "min_x", name.x * SPLAT_CELL_METRES, "min_z",
                                       name.z * SPLAT_CELL_METRES, "season",
                                       json_user_text(name.season)),
                             error);
}

static bool add_tiles(inspection *run, const splat_map *map, texsim_error *error)
{
    int by_shader[4] = {0}, fine = 0;
    size_t most = 0;
    for (uint32_t i = 0; i < SPLAT_TILES * SPLAT_TILES; i++) {
        size_t layers = map->tiles[i].layers.size;
        by_shader[(layers > 1) + (layers > 4) + (layers > 8)]++;
        fine += map->tiles[i].side == SPLAT_FINE_SIDE;
        most = MAX(most, layers);
    }
    return inspect_add_facts(run,
                             json_pack("{s:{s:i, s:i, s:i, s:i, s:i, s:i}}", "tiles",
                                       "with_1_layer", by_shader[0], "with_2_to_4", by_shader[1],
                                       "with_5_to_8", by_shader[2], "with_9_or_more", by_shader[3],
                                       "most_layers", (int)most, "fine", fine),
                             error);
}

/* NULL if the tile does not list the layer. */
static const uint8_t *find_layer(const splat_tile *tile, uint32_t layer)
{
    return layer > UINT8_MAX ? NULL : memchr(tile->layers.data, (int)layer, tile->layers.size);
}

/* Grey, north at the top, and `side` pixels for each tile. */
static void draw_weights(const splat_map *map, uint32_t layer, uint32_t side, float *weights,
                         image *picture)
{
    for (uint32_t i = 0; i < SPLAT_TILES * SPLAT_TILES; i++) {
        const splat_tile *tile = &map->tiles[i];
        const uint8_t *listed = find_layer(tile, layer);
        size_t first_row = listed ? (size_t)(listed - tile->layers.data) * tile->side : 0;
        if (listed)
            splat_tile_weights(tile, weights);
        for (uint32_t z = 0; z < side; z++) {
            const float *row = weights + (first_row + z * tile->side / side) * tile->side;
            rgba *line = image_at(picture, i % SPLAT_TILES * side,
                                  picture->height - 1 - (i / SPLAT_TILES * side + z));
            for (uint32_t x = 0; x < side; x++) {
                uint8_t grey = listed ? (uint8_t)lrintf(255 * row[x * tile->side / side]) : 0;
                line[x] = (rgba){grey, grey, grey, 255};
            }
        }
    }
}

static bool add_weights(inspection *run, const splat_map *map, uint32_t layer, uint32_t side,
                        texsim_error *error)
{
    char name[32];
    snprintf(name, sizeof name, "weights_%u", layer);
    image picture;
    float *weights =
        array_new(SPLAT_TILE_LAYERS * SPLAT_FINE_SIDE * SPLAT_FINE_SIDE, sizeof *weights, error);
    bool ok = weights && image_create(&picture, SPLAT_TILES * side, SPLAT_TILES * side, error);
    if (ok)
        draw_weights(map, layer, side, weights, &picture);
    free(weights);
    return ok && add_picture(run, name, &picture, error);
}

static bool add_layer(inspection *run, const splat_map *map, uint32_t layer, texsim_error *error)
{
    uint32_t tiles = 0, side = 0;
    for (uint32_t i = 0; i < SPLAT_TILES * SPLAT_TILES; i++) {
        tiles += find_layer(&map->tiles[i], layer) != NULL;
        side = MAX(side, map->tiles[i].side);
    }
    const char *const *names = map->layers[layer].names;
    json_t *row = json_pack("{s:i, s:i, s:o, s:o, s:o, s:o}", "layer", (int)layer, "tiles",
                            (int)tiles, "diffuse", json_user_text(names[LAYER_DIFFUSE]), "normal",
                            json_user_text(names[LAYER_NORMAL]), "roughness",
                            json_user_text(names[LAYER_ROUGHNESS]), "height",
                            json_user_text(names[LAYER_HEIGHT]));
    if (!inspect_add_row(run, "layers", row, error))
        return false;
    return tiles == 0 || !inspect_wants_pictures(run) ||
           (monitor_progress(inspect_monitor(run), "drawing weights", layer, map->layer_count,
                             error) &&
            add_weights(run, map, layer, side, error));
}

static bool describe_splat(inspection *run, const inspect_file *file, texsim_error *error)
{
    splat_map map;
    image modulate;
    bool ok = splat_parse(file->bytes, &map, error) && add_place(run, file->name, error) &&
              add_tiles(run, &map, error) &&
              (!inspect_wants_pictures(run) || (splat_draw_modulate(&map, &modulate, error) &&
                                                add_picture(run, "modulate", &modulate, error)));
    for (uint32_t layer = 0; ok && layer < map.layer_count; layer++)
        ok = add_layer(run, &map, layer, error);
    splat_free(&map);
    return ok;
}

/* Layer files */

static bool recognises_layer(const inspect_file *file)
{
    return layer_file_recognise(file->bytes) || text_matches("*_top.*dxt", file->name) ||
           text_matches("*_chain.*dxt", file->name);
}

static bool add_record(inspection *run, const layer_file *layer, uint32_t index,
                       texsim_error *error)
{
    const layer_record *record = &layer->records[index];
    uint32_t number = layer_first_record(layer) + index;
    bool is_decoded = layer_record_is_decoded(record);
    size_t bytes = record->selectors.size + record->indices.size + record->heights.size;
    json_t *row = json_pack("{s:i, s:i, s:I, s:b}", "record", (int)number, "width",
                            (int)record->width, "bytes", (json_int_t)bytes, "decoded", is_decoded);
    if (!inspect_add_row(run, "records", row, error))
        return false;
    char name[32];
    snprintf(name, sizeof name, "record_%u", number);
    image picture;
    return !is_decoded || !inspect_wants_pictures(run) ||
           (layer_record_draw(layer, record, &picture, error) &&
            add_picture(run, name, &picture, error));
}

static bool describe_layer(inspection *run, const inspect_file *file, texsim_error *error)
{
    layer_file layer;
    if (!layer_file_parse(file->bytes, &layer, error))
        return false;
    json_t *facts = json_pack(
        "{s:o, s:s, s:s, s:i, s:I}", "texture", json_user_text(layer.name), "map",
        layer_kind_name(layer.kind), "part", layer.is_top ? "top" : "chain", "palette_colours",
        (int)layer.palette_size, "undecoded_bytes", (json_int_t)layer.undecoded.size);
    bool ok = inspect_add_facts(run, facts, error);
    for (uint32_t i = 0; ok && i < layer.record_count; i++)
        ok = add_record(run, &layer, i, error);
    if (ok && layer.undecoded.size > 0 && inspect_wants_pictures(run))
        monitor_warn(inspect_monitor(run), "%s is not drawn, since nobody has published its layout",
                     layer.kind == LAYER_NORMAL ? "a normal file" : "height record 0");
    return ok;
}

/* An archive, or one entry of it */

static bool recognises_archive(const inspect_file *file)
{
    return file->path && geochunk_recognise(file->bytes);
}

static bool read_archive(const inspect_file *file, geochunk *archive, texsim_error *error)
{
    char list_name[GEOCHUNK_LIST_NAME_SIZE];
    if (!geochunk_list_name(file->name, list_name))
        return geochunk_read(file->path, NULL, archive, error);
    int folder = (int)(path_name(file->path) - file->path);
    char *list = text_printf(error, "%.*s%s", folder, file->path, list_name);
    bool ok =
        list && geochunk_read(file->path, file_examine(list).kind == FILE_REGULAR ? list : NULL,
                              archive, error);
    free(list);
    return ok;
}

static json_t *entry_row(const geochunk_entry *entry)
{
    compression method;
    texsim_error unknown;
    json_t *codec = geochunk_compression(entry, &method, &unknown)
                        ? json_string(texsim_codec_name(compression_codec(method)))
                        : json_sprintf("method %u", entry->method);
    return json_pack("{s:I, s:I, s:I, s:o, s:o}", "offset", (json_int_t)entry->offset,
                     "stored_bytes", (json_int_t)entry->stored, "bytes", (json_int_t)entry->size,
                     "codec", codec, "name", json_user_text(entry->name));
}

static bool describe_entry(inspection *run, const inspect_file *file, const geochunk_entry *entry,
                           texsim_error *error)
{
    geochunk_reader entries = {0};
    bool ok = geochunk_read_entry(&entries, file->path, entry, error);
    inspect_file content = {.name = path_name(entry->name), .bytes = buffer_span(&entries.content)};
    const inspect_kind *kind = ok ? inspect_find_kind(&content) : NULL;
    bool is_ground = kind && (kind->describe == describe_splat || kind->describe == describe_layer);
    ok = ok && (!inspect_wants_raw(run) || inspect_set_raw(run, content.bytes, error)) &&
         (!is_ground || kind->describe(run, &content, error));
    if (!ok)
        error_add_context(error, "%s", content.name);
    geochunk_reader_free(&entries);
    return ok;
}

static bool describe_entries(inspection *run, const inspect_file *file, const geochunk *archive,
                             texsim_error *error)
{
    bool only = inspect_is_filtered(run);
    const geochunk_entry *taken = NULL;
    uint32_t count = 0;
    for (const geochunk_entry *e = archive->entries; e < archive->entries + archive->entry_count;
         e++) {
        if (only &&
            !(e->name && (inspect_takes(run, path_name(e->name)) || inspect_takes(run, e->name))))
            continue;
        if (!inspect_add_row(run, "entries", entry_row(e), error))
            return false;
        taken = e;
        count++;
    }
    if (only && count == 1)
        return describe_entry(run, file, taken, error);
    return !(inspect_wants_raw(run) || inspect_wants_pictures(run)) ||
           FAIL(error, TEXSIM_ERROR_USAGE,
                "--raw and --png take one entry of an archive, and %s are chosen; name one with "
                "--only",
                number_format_count(count).text);
}

static bool describe_archive(inspection *run, const inspect_file *file, texsim_error *error)
{
    geochunk archive = {0};
    bool ok =
        read_archive(file, &archive, error) &&
        inspect_add_facts(run, json_pack("{s:i, s:[]}", "version", (int)archive.version, "entries"),
                          error) &&
        describe_entries(run, file, &archive, error);
    geochunk_free(&archive);
    return ok;
}

static const inspect_kind kinds[] = {
    {"splat-map", "Forza Horizon's ground", recognises_splat, describe_splat, .head_only = false},
    {"ground-layer", NULL, recognises_layer, describe_layer, .head_only = false},
    {"geochunk", NULL, recognises_archive, describe_archive, .head_only = true},
};

const inspect_kinds forza_horizon_inspect = {kinds, COUNT_OF(kinds), NULL};
