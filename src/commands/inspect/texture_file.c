/* Inspecting a file that is one texture, or two as the forms of one texture. */
#include "base/error.h"
#include "commands/inspect/inspection.h"
#include "texture/dds.h"

static bool recognises(const inspect_file *file)
{
    return dds_is(file->bytes);
}

bool inspect_add_dds(inspection *run, const inspect_file *file, texture_info *texture,
                     texsim_error *error)
{
    const char *name = inspect_stem(run, file->name, ".dds", error);
    return name && dds_read(file->bytes, texture, error) &&
           inspect_add_texture(run, name, texture, error);
}

static bool describe(inspection *run, const inspect_file *file, texsim_error *error)
{
    const inspect_file *other = inspect_other(run);
    texture_info first, second;
    if (!inspect_add_dds(run, file, &first, error))
        return false;
    if (!other)
        return true;
    if (!inspect_add_dds(run, other, &second, error))
        return FAIL_FROM(error, other->path);
    bool first_is_full = first.width >= second.width;
    const char *name = inspect_stem(run, (first_is_full ? file : other)->name, ".dds", error);
    return name && inspect_compare(run, name, first_is_full ? &second : &first,
                                   first_is_full ? &first : &second, error);
}

const inspect_kind inspect_dds_kind = {.name = "dds",
                                       .label = "DDS",
                                       .recognises = recognises,
                                       .describe = describe,
                                       .compares = true};
