/* Finding the game's files in the forms that tools leave them, and reading their starts. */
#include "games/elden_ring/import/game_file.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "games/elden_ring/format/game_paths.h"
#include "io/file.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define WRAPPER_EXTENSION ".dcx"

/* Kraken packs each block by itself, and stores it plain rather than let it grow. */
#define KRAKEN_BLOCK_BYTES (256 * KIB)
#define KRAKEN_BLOCK_MOST_STORED (KRAKEN_BLOCK_BYTES + KIB)

void game_reader_free(game_reader *r)
{
    decompressor_free(&r->decoder);
    buffer_free(&r->stored);
    buffer_free(&r->decoded);
    arena_free(&r->kept);
}

static bool read_whole(game_reader *r, const char *path, game_content *content, texsim_error *error)
{
    content->whole = true;
    return file_read(path, LIMIT_DECODED_BYTES, &r->stored, error) &&
           dcx_decode(&r->decoder, buffer_span(&r->stored), &r->decoded, &content->bytes, error);
}

static bool read_first_blocks(game_reader *r, const char *path, const dcx_header *header,
                              uint64_t wanted, game_content *content, texsim_error *error)
{
    uint64_t blocks = (wanted + KRAKEN_BLOCK_BYTES - 1) / KRAKEN_BLOCK_BYTES;
    uint64_t stored = MIN(header->payload_size, blocks * KRAKEN_BLOCK_MOST_STORED);
    if (!file_read_range(path, header->payload_offset, stored, &r->stored, error))
        return false;
    packed_stream start = {header->method, buffer_span(&r->stored), header->size,
                           header->payload_offset};
    if (!decompress_prefix(&r->decoder, &start, wanted, &r->decoded, error))
        return false;
    *content = (game_content){buffer_span(&r->decoded), r->decoded.size == header->size};
    return !dcx_recognise(content->bytes) || read_whole(r, path, content, error);
}

static bool read_start(game_reader *r, const char *path, uint64_t wanted, game_content *content,
                       texsim_error *error)
{
    dcx_header header;
    if (!file_read_range(path, 0, DCX_HEADER_SIZE, &r->stored, error) ||
        !dcx_read_header(buffer_span(&r->stored), file_examine(path).size, &header, error))
        return false;
    if (wanted < header.size && header.method == COMPRESSION_KRAKEN)
        return read_first_blocks(r, path, &header, wanted, content, error);
    if (wanted >= header.size || header.tag)
        return read_whole(r, path, content, error);
    bool ok = file_read_range(path, 0, wanted, &r->stored, error);
    *content = (game_content){buffer_span(&r->stored), false};
    return ok;
}

bool game_file_read(game_reader *r, const char *path, uint64_t wanted, game_content *content,
                    texsim_error *error)
{
    bool ok = wanted == GAME_FILE_WHOLE ? read_whole(r, path, content, error)
                                        : read_start(r, path, wanted, content, error);
    return ok || FAIL_FROM(error, path);
}

bool game_reader_keep_failure(game_reader *r, const char *path, const texsim_error **failure,
                              texsim_error *error)
{
    if (error->code == TEXSIM_ERROR_MEMORY)
        return false;
    error_name_file(error, path);
    texsim_error *copy = arena_new(&r->kept, 1, sizeof *copy, error);
    if (!copy)
        return false;
    *copy = *error;
    *failure = copy;
    return true;
}

static game_path without_wrapper(const char *path)
{
    assert(text_ends_with_folded(path, WRAPPER_EXTENSION));
    game_path plain;
    snprintf(plain.text, sizeof plain.text, "%.*s", (int)(strlen(path) - strlen(WRAPPER_EXTENSION)),
             path);
    return plain;
}

bool game_file_find(install *game, const char *path, install_file *found, texsim_error *error)
{
    return install_find(game, path, found, error) &&
           (found->path || install_find(game, without_wrapper(path).text, found, error));
}

bool game_file_find_unpacked(install *game, const char *path, install_files *members,
                             texsim_error *error)
{
    static const char *const endings[] = {"-dcx", "-dcx-wmatbinbnd", ""};
    game_path stem = without_wrapper(path);
    for (char *dot = strchr(stem.text, '.'); dot; dot = strchr(dot, '.'))
        *dot = '-';
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        game_path name;
        install_file folder;
        snprintf(name.text, sizeof name.text, "%s%s", stem.text, endings[i]);
        if (!install_find(game, name.text, &folder, error))
            return false;
        if (folder.path)
            return install_walk(game, folder.layer, name.text, members, error);
    }
    return true;
}
