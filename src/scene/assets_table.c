/* assets.csv. */
#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "io/path.h"
#include "scene/builder.h"
#include "scene/measure.h"
#include "scene/tables.h"
#include "table/csv.h"
#include "table/table.h"

#include <stdlib.h>

/* In the order of texsim_codec and of texsim_pin. */
#define CODECS "none|kraken|zstd|deflate|lz4"
#define PINS "none|full|low"

/* A form's column for the full form, plus its texsim_level. */
enum {
    ASSET,
    FILE_NAME,
    BYTES = FILE_NAME + 2,
    STORED = BYTES + 2,
    OFFSET = STORED + 2,
    LENGTH = OFFSET + 2,
    CODEC = LENGTH + 2,
    LOW_CODEC,
    LOW_WIDTH,
    PIN,
    MOD
};

static const table_column columns[] = {
    [ASSET] = {.name = "asset", .required = true, .is_name = true},
    [FILE_NAME + TEXSIM_FULL] = {.name = "full_file"},
    [FILE_NAME + TEXSIM_LOW] = {.name = "low_file"},
    [BYTES + TEXSIM_FULL] = {.name = "full_bytes"},
    [BYTES + TEXSIM_LOW] = {.name = "low_bytes"},
    [STORED + TEXSIM_FULL] = {.name = "full_stored"},
    [STORED + TEXSIM_LOW] = {.name = "low_stored"},
    [OFFSET + TEXSIM_FULL] = {.name = "full_offset"},
    [OFFSET + TEXSIM_LOW] = {.name = "low_offset"},
    [LENGTH + TEXSIM_FULL] = {.name = "full_length"},
    [LENGTH + TEXSIM_LOW] = {.name = "low_length"},
    [CODEC] = {.name = "codec"},
    [LOW_CODEC] = {.name = "low_codec"},
    [LOW_WIDTH] = {.name = "low_width"},
    [PIN] = {.name = "pin"},
    [MOD] = {.name = "mod"},
};

/* Rows wait here until their empty cells have been filled, from all of their files at once. */
typedef struct asset_rows {
    ARRAY(texsim_asset) assets;
    ARRAY(uint64_t) lines;
    ARRAY(const char *) mods;
    arena text;
} asset_rows;

static bool read_file_name(asset_rows *rows, const table *t, size_t column, texsim_form *form,
                           texsim_error *error)
{
    if (table_is_empty(t, column))
        return true;
    char *file = arena_text(&rows->text, table_text(t, column), error);
    form->file = file ? path_use_slashes(file) : NULL;
    return file != NULL;
}

static bool read_form(asset_rows *rows, table *t, size_t level, texsim_form *form,
                      texsim_error *error)
{
    int codec = MEASURE_UNKNOWN_CODEC;
    if (!table_optional_choice(t, CODEC, CODECS, &codec, error) ||
        (level == TEXSIM_LOW && !table_optional_choice(t, LOW_CODEC, CODECS, &codec, error)))
        return false;
    if (table_is_empty(t, FILE_NAME + level) && table_is_empty(t, BYTES + level))
        return table_is_empty(t, STORED + level) ||
               TABLE_FAIL(t, STORED + level, error, "belongs to no form; give %s or %s too",
                          columns[FILE_NAME + level].name, columns[BYTES + level].name);
    *form = (texsim_form){.exists = true,
                          .bytes = MEASURE_UNKNOWN_BYTES,
                          .stored = MEASURE_UNKNOWN_BYTES,
                          .codec = (texsim_codec)codec};
    return read_file_name(rows, t, FILE_NAME + level, form, error) &&
           table_optional_count(t, BYTES + level, LIMIT_FORM_BYTES, &form->bytes, error) &&
           table_optional_count(t, STORED + level, LIMIT_FORM_BYTES, &form->stored, error) &&
           table_optional_count(t, OFFSET + level, LIMIT_FORM_OFFSET, &form->offset, error) &&
           table_optional_count(t, LENGTH + level, LIMIT_FORM_BYTES, &form->length, error);
}

static bool read_row(void *context, table *t, texsim_error *error)
{
    asset_rows *rows = context;
    texsim_asset asset = {0};
    uint64_t low_width = 0;
    int pin = TEXSIM_PIN_NONE;
    if (!table_name(t, ASSET, &asset.name, error) ||
        !read_form(rows, t, TEXSIM_LOW, &asset.forms[TEXSIM_LOW], error) ||
        !read_form(rows, t, TEXSIM_FULL, &asset.forms[TEXSIM_FULL], error) ||
        !table_optional_count(t, LOW_WIDTH, LIMIT_TEXTURE_SIDE, &low_width, error) ||
        !table_optional_choice(t, PIN, PINS, &pin, error))
        return false;
    asset.name = arena_text(&rows->text, asset.name, error);
    asset.low_width = (uint32_t)low_width;
    asset.pin = (texsim_pin)pin;
    const char *mod = arena_text(&rows->text, table_text(t, MOD), error);
    return asset.name && mod && ARRAY_PUSH(&rows->mods, mod, error) &&
           ARRAY_PUSH(&rows->assets, asset, error) &&
           ARRAY_PUSH(&rows->lines, table_line(t), error);
}

static bool add_assets(texsim_scene *scene, const asset_rows *rows, const char *path,
                       texsim_error *error)
{
    for (size_t i = 0; i < rows->assets.count; i++) {
        if (!texsim_scene_add_asset(scene, &rows->assets.items[i], error) ||
            !texsim_scene_set_asset_mod(scene, (uint32_t)i, rows->mods.items[i], error)) {
            error->line = rows->lines.items[i];
            return FAIL_FROM(error, path);
        }
    }
    return true;
}

static bool read_assets(texsim_scene *scene, const table_source *source, texsim_error *error)
{
    const table_format format = {
        .columns = columns, .column_count = COUNT_OF(columns), .row = read_row};
    asset_rows rows = {0};
    uint64_t unmeasured = 0;
    bool ok = table_read_source(source, &format, &rows, error) &&
              measure_assets(scene->game, scene->root, rows.assets.items, rows.assets.count,
                             source->monitor, &unmeasured, error) &&
              add_assets(scene, &rows, source->path, error);
    scene->incomplete.unmeasured_forms += unmeasured;
    free(rows.assets.items);
    free(rows.lines.items);
    free(rows.mods.items);
    arena_free(&rows.text);
    return ok;
}

static void write_count(buffer *out, bool present, uint64_t count)
{
    if (present)
        csv_count(out, count);
    else
        csv_empty(out);
}

static void write_place(buffer *out, const texsim_form *form)
{
    write_count(out, form->offset || form->length, form->offset);
    write_count(out, form->length != 0, form->length);
}

static void write_cells(buffer *out, const texsim_asset *asset, bool with_places)
{
    static const char *const pins[] = {[TEXSIM_PIN_FULL] = "full", [TEXSIM_PIN_LOW] = "low"};
    const texsim_form *low = &asset->forms[TEXSIM_LOW];
    const texsim_form *full = &asset->forms[TEXSIM_FULL];
    texsim_codec codec = full->exists ? full->codec : low->codec;
    csv_text(out, asset->name);
    csv_text(out, low->file);
    csv_text(out, full->file);
    csv_count(out, low->bytes);
    write_count(out, full->exists, full->bytes);
    csv_count(out, low->stored);
    write_count(out, full->exists, full->stored);
    csv_text(out, texsim_codec_name(codec));
    csv_text(out, low->codec == codec ? NULL : texsim_codec_name(low->codec));
    write_count(out, asset->low_width != 0, asset->low_width);
    csv_text(out, pins[asset->pin]);
    if (with_places) {
        write_place(out, low);
        write_place(out, full);
    }
}

static bool uses_mods(const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->asset_count; i++)
        if (texsim_scene_asset_mod(scene, i))
            return true;
    return false;
}

static bool uses_archives(const texsim_scene *scene)
{
    for (uint32_t i = 0; i < scene->asset_count; i++)
        for (size_t level = TEXSIM_FULL; level <= TEXSIM_LOW; level++)
            if (scene->assets[i].forms[level].offset || scene->assets[i].forms[level].length)
                return true;
    return false;
}

static bool write_assets(const texsim_scene *scene, buffer *out, output_file *file,
                         texsim_error *error)
{
    bool with_places = uses_archives(scene), with_mods = uses_mods(scene);
    buffer_text(out, "asset,low_file,full_file,low_bytes,full_bytes,low_stored,full_stored,codec,"
                     "low_codec,low_width,pin");
    buffer_text(out, with_places ? ",low_offset,low_length,full_offset,full_length" : "");
    csv_header(out, with_mods ? ",mod" : "");
    for (uint32_t i = 0; i < scene->asset_count; i++) {
        write_cells(out, &scene->assets[i], with_places);
        if (with_mods)
            csv_text(out, texsim_scene_asset_mod(scene, i));
        csv_end_row(out);
        if (!csv_spill(out, file, error))
            return false;
    }
    return true;
}

const scene_table scene_assets_table = {
    .file = "assets.csv", .read = read_assets, .write = write_assets};
