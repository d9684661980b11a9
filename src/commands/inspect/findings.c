/* Keeping what a kind finds: facts, raw bytes and pictures. */
#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "commands/inspect/inspection.h"
#include "draw/png.h"
#include "io/path.h"

#include <string.h>

/* Leaves room for a suffix within any file system's 255. */
enum { MAX_NAME_BYTES = 200 };

bool inspect_add_facts(inspection *run, json_t *object, texsim_error *error)
{
    return json_object_update_new(run->facts, object) == 0 || FAIL_MEMORY(error);
}

bool inspect_add_row(inspection *run, const char *table, json_t *row, texsim_error *error)
{
    if (!json_object_get(run->facts, table))
        json_object_set_new(run->facts, table, json_array());
    return json_array_append_new(json_object_get(run->facts, table), row) == 0 ||
           FAIL_MEMORY(error);
}

const inspect_file *inspect_other(const inspection *run)
{
    return run->other;
}

const texsim_monitor *inspect_monitor(const inspection *run)
{
    return run->monitor;
}

const char *inspect_stem(inspection *run, const char *name, const char *ending, texsim_error *error)
{
    size_t cut = text_ends_with_folded(name, ending) ? strlen(ending) : 0;
    return arena_text_sized(&run->text, name, strlen(name) - cut, error);
}

bool inspect_wants_raw(const inspection *run)
{
    return run->options->raw != NULL;
}

bool inspect_set_raw(inspection *run, byte_span bytes, texsim_error *error)
{
    run->has_raw = true;
    run->raw.size = 0;
    buffer_append(&run->raw, bytes.data, bytes.size);
    return buffer_check(&run->raw, error);
}

bool inspect_wants_pictures(const inspection *run)
{
    return run->pictures != NULL;
}

/* A name from inside a stranger's file becomes one plain, visible file name on any system. */
static char *safe_name(arena *memory, const char *name, texsim_error *error)
{
    byte_span bytes = span_of_text(path_name(name));
    bytes.size = text_valid_length((byte_span){bytes.data, MIN(bytes.size, MAX_NAME_BYTES)});
    if (bytes.size == 0)
        bytes = span_of_text("unnamed");
    char *safe = arena_text_sized(memory, (const char *)bytes.data, bytes.size, error);
    for (char *c = safe; c && *c; c++)
        if ((uint8_t)*c < ' ' || strchr("\x7F\"*:<>?|~", *c) || (c == safe && strchr(".- ", *c)))
            *c = '_';
    return safe;
}

/* No safe name has a tilde, so the second try is unique. */
static const char *unique_file_name(inspection *run, const char *name, texsim_error *error)
{
    const char *safe = safe_name(&run->text, name, error);
    if (!safe)
        return NULL;
    if (name_map_find(&run->picture_names, safe) != TEXSIM_NONE)
        return arena_printf(&run->text, error, "%s~%zu.png", safe, run->picture_count + 1);
    return name_map_add(&run->picture_names, safe, 0, NULL, error)
               ? arena_printf(&run->text, error, "%s.png", safe)
               : NULL;
}

bool inspect_add_picture(inspection *run, const char *name, const image *picture,
                         texsim_error *error)
{
    const char *file_name = unique_file_name(run, name, error);
    buffer png = {0};
    bool ok = file_name && image_encode_png(picture, &png, error) &&
              output_set_put(run->pictures, file_name, buffer_span(&png), error);
    buffer_free(&png);
    run->picture_count++;
    return ok && inspect_add_row(run, "pictures",
                                 json_pack("{s:s, s:i, s:i}", "file", file_name, "width",
                                           (int)picture->width, "height", (int)picture->height),
                                 error);
}
