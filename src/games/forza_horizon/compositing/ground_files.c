/* Holds the files of the cells round the camera. A layer's stay while any of those cells uses it.
 */
#include "games/forza_horizon/compositing/ground_files.h"

#include "base/array.h"
#include "base/error.h"
#include "base/monitor.h"
#include "scene/form_reader.h"

#include <stdlib.h>

enum { TORUS_SIDE = 4, FORMS = 2 };

typedef struct held_texture {
    buffer bytes[FORMS];
    layer_file files[FORMS]; /* without records where a form is absent */
} held_texture;

typedef struct asset_state {
    held_texture *texture;
    uint32_t users;
    bool failed[FORMS];
} asset_state;

typedef struct cell_slot {
    bool taken, usable;
    grid_point place;
    buffer bytes;
    held_cell cell;
    uint32_t acquired; /* how many of the cell's layers hold their textures */
} cell_slot;

struct ground_files {
    const texsim_scene *scene;
    const cell_index *cells;
    const texsim_monitor *monitor;
    bool with_heights;
    form_reader *reader;
    asset_state *assets;
    cell_slot slots[TORUS_SIDE * TORUS_SIDE];
};

ground_files *ground_files_create(const texsim_scene *scene, const cell_index *cells,
                                  bool with_heights, const texsim_monitor *monitor,
                                  texsim_error *error)
{
    ground_files *s = array_new(1, sizeof *s, error);
    if (!s)
        return NULL;
    s->scene = scene;
    s->cells = cells;
    s->monitor = monitor;
    s->with_heights = with_heights;
    s->assets = array_new(scene->asset_count, sizeof *s->assets, error);
    s->reader = s->assets ? form_reader_create(scene, error) : NULL;
    if (!s->reader) {
        ground_files_free(s);
        return NULL;
    }
    return s;
}

static bool is_readable(const ground_files *s, uint32_t asset, texsim_level form)
{
    return s->scene->assets[asset].forms[form].file && !s->assets[asset].failed[form];
}

static bool read_form(ground_files *s, uint32_t asset, texsim_level form, buffer *bytes,
                      texsim_error *error)
{
    byte_span content;
    if (!form_reader_read(s->reader, asset, form, &content, error))
        return false;
    buffer_append(bytes, content.data, content.size);
    return buffer_check(bytes, error);
}

/* Turns a failure that is the file's fault into a warning. */
static bool do_without(ground_files *s, uint32_t asset, texsim_level form,
                       const texsim_error *cause, texsim_error *error)
{
    if (cause->code == TEXSIM_ERROR_MEMORY) {
        *error = *cause;
        return false;
    }
    char text[TEXSIM_ERROR_TEXT_SIZE];
    monitor_warn(s->monitor, "the ground is composited without \"%s\": %s",
                 s->scene->assets[asset].name, texsim_error_describe(cause, text));
    s->assets[asset].failed[form] = true;
    return true;
}

static bool read_texture(ground_files *s, uint32_t asset, held_texture *texture,
                         texsim_error *error)
{
    for (texsim_level form = TEXSIM_FULL; form <= TEXSIM_LOW; form++) {
        texsim_error cause;
        if (!is_readable(s, asset, form) ||
            (read_form(s, asset, form, &texture->bytes[form], &cause) &&
             layer_file_parse(buffer_span(&texture->bytes[form]), &texture->files[form], &cause)))
            continue;
        texture->files[form].record_count = 0;
        if (!do_without(s, asset, form, &cause, error))
            return false;
    }
    return true;
}

/* Counts the use even if it fails. */
static bool acquire(ground_files *s, const char *name, uint32_t *asset, texsim_error *error)
{
    *asset = texsim_scene_find_asset(s->scene, name);
    if (*asset == TEXSIM_NONE || s->assets[*asset].users++ > 0)
        return true;
    held_texture *texture = array_new(1, sizeof *texture, error);
    s->assets[*asset].texture = texture;
    return texture && read_texture(s, *asset, texture, error);
}

static void release(ground_files *s, uint32_t asset)
{
    if (asset == TEXSIM_NONE || --s->assets[asset].users > 0)
        return;
    held_texture *texture = s->assets[asset].texture;
    for (uint32_t form = 0; texture && form < FORMS; form++)
        buffer_free(&texture->bytes[form]);
    free(texture);
    s->assets[asset].texture = NULL;
}

static bool acquire_layers(ground_files *s, cell_slot *slot, texsim_error *error)
{
    held_cell *cell = &slot->cell;
    while (slot->acquired < MIN(cell->map.layer_count, COUNT_OF(cell->diffuse))) {
        uint32_t i = slot->acquired++;
        const char *const *names = cell->map.layers[i].names;
        cell->height[i] = TEXSIM_NONE;
        if (!acquire(s, names[LAYER_DIFFUSE], &cell->diffuse[i], error) ||
            (s->with_heights && !acquire(s, names[LAYER_HEIGHT], &cell->height[i], error)))
            return false;
    }
    return true;
}

static void empty_slot(ground_files *s, cell_slot *slot)
{
    for (uint32_t i = 0; i < slot->acquired; i++) {
        release(s, slot->cell.diffuse[i]);
        release(s, slot->cell.height[i]);
    }
    splat_free(&slot->cell.map);
    image_free(&slot->cell.modulate);
    buffer_free(&slot->bytes);
    *slot = (cell_slot){0};
}

static bool fill_slot(ground_files *s, grid_point place, cell_slot *slot, texsim_error *error)
{
    slot->taken = true;
    slot->place = place;
    const ground_cell *found = cell_index_find(s->cells, place);
    if (!found || found->splat == TEXSIM_NONE || !is_readable(s, found->splat, TEXSIM_LOW))
        return true;
    held_cell *cell = &slot->cell;
    texsim_error cause;
    if (!read_form(s, found->splat, TEXSIM_LOW, &slot->bytes, &cause) ||
        !splat_parse(buffer_span(&slot->bytes), &cell->map, &cause))
        return do_without(s, found->splat, TEXSIM_LOW, &cause, error);
    slot->usable =
        splat_draw_modulate(&cell->map, &cell->modulate, error) && acquire_layers(s, slot, error);
    return slot->usable;
}

static size_t slot_of(grid_point place)
{
    grid_point wrapped = grid_within(place, TORUS_SIDE);
    return (size_t)(wrapped.z * TORUS_SIDE + wrapped.x);
}

bool ground_files_load(ground_files *s, grid_point place, texsim_error *error)
{
    cell_slot *slot = &s->slots[slot_of(place)];
    if (slot->taken && grid_equal(slot->place, place))
        return true;
    empty_slot(s, slot);
    return fill_slot(s, place, slot, error);
}

void ground_files_free(ground_files *s)
{
    if (!s)
        return;
    for (size_t i = 0; s->assets && i < COUNT_OF(s->slots); i++)
        empty_slot(s, &s->slots[i]);
    form_reader_free(s->reader);
    free(s->assets);
    free(s);
}

const held_cell *ground_files_cell(const ground_files *s, grid_point place)
{
    const cell_slot *slot = &s->slots[slot_of(place)];
    return slot->usable && grid_equal(slot->place, place) ? &slot->cell : NULL;
}

held_record ground_files_record(const ground_files *s, uint32_t asset, uint32_t number)
{
    for (uint32_t form = 0; asset != TEXSIM_NONE && form < FORMS; form++) {
        const layer_file *file = &s->assets[asset].texture->files[form];
        uint32_t first = layer_first_record(file);
        if (number >= first && number - first < file->record_count)
            return (held_record){file, &file->records[number - first]};
    }
    return (held_record){0};
}
