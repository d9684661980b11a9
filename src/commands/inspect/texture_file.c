/* Inspecting a file that is one texture, DDS or KTX2, or two as the forms of one texture. */
#include "base/array.h"
#include "base/error.h"
#include "commands/inspect/inspection.h"
#include "texture/dds.h"
#include "texture/ktx2.h"

static bool is_dds(const inspect_file *file)
{
    return dds_is(file->bytes);
}

static bool is_ktx2(const inspect_file *file)
{
    return ktx2_is(file->bytes);
}

static const char *texture_name(inspection *run, const inspect_file *file, texsim_error *error)
{
    return inspect_stem(run, file->name, is_ktx2(file) ? ".ktx2" : ".dds", error);
}

bool inspect_add_dds(inspection *run, const inspect_file *file, texture_info *texture,
                     texsim_error *error)
{
    const char *name = texture_name(run, file, error);
    return name && dds_read(file->bytes, texture, error) &&
           inspect_add_texture(run, name, texture, error);
}

/* The texture's pixels are in `storage`. For the first file, --raw writes the plain levels. */
static bool add_ktx2(inspection *run, const inspect_file *file, buffer *storage,
                     texture_info *texture, texsim_error *error)
{
    const char *name = texture_name(run, file, error);
    ktx2_header header;
    if (!name || !ktx2_read_header(file->bytes, file->bytes.size, &header, error))
        return false;
    bool is_first = file != inspect_other(run), wants_raw = is_first && inspect_wants_raw(run);
    const char *scheme = header.is_basis_lz ? "BasisLZ"
                         : header.method == COMPRESSION_ZLIB
                             ? "zlib"
                             : texsim_codec_name(compression_codec(header.method));
    decompressor d = {0};
    bool ok = (!is_first ||
               inspect_add_facts(run, json_pack("{s:s}", "supercompression", scheme), error)) &&
              ((header.is_basis_lz && !wants_raw) ||
               ktx2_decode(&d, file->bytes, &header, storage, error)) &&
              (!wants_raw || inspect_set_raw(run, buffer_span(storage), error)) &&
              ktx2_arrange(&header, storage, texture, error) &&
              inspect_add_texture(run, name, texture, error);
    decompressor_free(&d);
    return ok;
}

static bool add_file(inspection *run, const inspect_file *file, buffer *storage,
                     texture_info *texture, texsim_error *error)
{
    return is_ktx2(file) ? add_ktx2(run, file, storage, texture, error)
                         : inspect_add_dds(run, file, texture, error);
}

static bool describe_with(inspection *run, const inspect_file *file, buffer storage[2],
                          texsim_error *error)
{
    const inspect_file *other = inspect_other(run);
    texture_info first, second;
    if (!add_file(run, file, &storage[0], &first, error))
        return false;
    if (!other)
        return true;
    if (!add_file(run, other, &storage[1], &second, error))
        return FAIL_FROM(error, other->path);
    bool first_is_full = first.width >= second.width;
    const char *name = texture_name(run, first_is_full ? file : other, error);
    return name && inspect_compare(run, name, first_is_full ? &second : &first,
                                   first_is_full ? &first : &second, error);
}

static bool describe(inspection *run, const inspect_file *file, texsim_error *error)
{
    buffer storage[2] = {{0}};
    bool ok = describe_with(run, file, storage, error);
    buffer_free(&storage[0]);
    buffer_free(&storage[1]);
    return ok;
}

static const inspect_kind kinds[] = {
    {"dds", "DDS", is_dds, describe, .compares = true, .holds_textures = true},
    {"ktx2", "KTX2", is_ktx2, describe, .compares = true, .holds_textures = true},
};

const inspect_kinds inspect_texture_files = {kinds, COUNT_OF(kinds), NULL};
