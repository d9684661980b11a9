/* Finding the game's files in the forms that tools leave them, and reading parts of them. */
#include "games/elden_ring/import/game_file.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/reader.h"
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

bool game_file_read(game_reader *r, const char *path, byte_span *content, texsim_error *error)
{
    return (file_read(path, LIMIT_DECODED_BYTES, &r->stored, error) &&
            dcx_decode(&r->decoder, buffer_span(&r->stored), &r->decoded, content, error)) ||
           FAIL_FROM(error, path);
}

static bool read_header(game_file *file, texsim_error *error)
{
    game_reader *r = file->reader;
    const char *path = file->path;
    if (!file_read_range(path, file->start, MIN(DCX_HEADER_SIZE, file->stored_size), &r->stored,
                         error) ||
        !dcx_read_header(buffer_span(&r->stored), file->stored_size, &file->header, error))
        return FAIL_FROM(error, path);
    file->size = file->header.size;
    r->stored.size = 0;
    return true;
}

bool game_file_open(game_file *file, game_reader *r, const char *path, texsim_error *error)
{
    *file = (game_file){.reader = r, .path = path, .stored_size = file_examine(path).size};
    return read_header(file, error);
}

bool game_file_open_part(game_file *file, game_reader *r, const char *path, uint64_t start,
                         uint64_t size, texsim_error *error)
{
    *file = (game_file){.reader = r, .path = path, .start = start, .stored_size = size};
    uint64_t whole = file_examine(path).size;
    if (start > whole || size > whole - start)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, path, 0, "the file is cut short");
    return read_header(file, error);
}

static bool decode_all(game_file *file, texsim_error *error)
{
    game_reader *r = file->reader;
    if (file->stored_size > LIMIT_DECODED_BYTES)
        return FAIL(error, TEXSIM_ERROR_LIMIT, "the file is larger than the limit of %s",
                    number_format_bytes(LIMIT_DECODED_BYTES).text);
    if (!file_read_range(file->path, file->start, file->stored_size, &r->stored, error) ||
        !dcx_decode(&r->decoder, buffer_span(&r->stored), &r->decoded, &file->window, error))
        return false;
    file->window_at = 0;
    file->size = file->window.size;
    return true;
}

/* Extends the reader's copy of a Kraken stream until it holds the content up to `end`. */
static bool read_blocks_up_to(game_file *file, uint64_t end, texsim_error *error)
{
    buffer *stored = &file->reader->stored;
    uint64_t blocks = (end + KRAKEN_BLOCK_BYTES - 1) / KRAKEN_BLOCK_BYTES;
    size_t held = stored->size, got = 0;
    size_t wanted = MIN(file->header.payload_size, blocks * KRAKEN_BLOCK_MOST_STORED);
    file_input input;
    if (wanted <= held)
        return true;
    if (!buffer_resize(stored, wanted, error) || !file_open(&input, file->path, error))
        return false;
    bool ok = file_read_into(&input, (int64_t)(file->start + file->header.payload_offset + held),
                             stored->data + held, wanted - held, &got, error);
    file_close(&input);
    stored->size = held + got;
    return ok;
}

/* Decodes from the last block at or before `offset` that refers to nothing earlier. */
static bool decode_blocks(game_file *file, uint64_t offset, uint64_t end, texsim_error *error)
{
    game_reader *r = file->reader;
    if (!read_blocks_up_to(file, end, error))
        return false;
    packed_stream rest = {COMPRESSION_KRAKEN, buffer_span(&r->stored), file->size,
                          file->header.payload_offset};
    packed_stream from;
    do {
        from = rest;
        (void)decompress_split(&rest, 1);
    } while (file->size - rest.size <= offset);

    file->window_at = file->size - from.size;
    if (!decompress_prefix(&r->decoder, &from, end - file->window_at, &r->decoded, error))
        return false;
    file->window = buffer_span(&r->decoded);
    file->decoded_size += file->window.size;
    return file->window_at > 0 || !dcx_recognise(file->window) || decode_all(file, error);
}

static bool move_window(game_file *file, uint64_t offset, uint64_t end, texsim_error *error)
{
    game_reader *r = file->reader;
    if (!file->header.tag) {
        bool ok =
            file_read_range(file->path, file->start + offset, end - offset, &r->stored, error);
        file->window = buffer_span(&r->stored);
        file->window_at = offset;
        return ok;
    }
    /* Once parts have cost as much as the whole would, the whole ends the cost. */
    if (file->header.method == COMPRESSION_KRAKEN && file->decoded_size < file->size)
        return decode_blocks(file, offset, end, error);
    return decode_all(file, error);
}

bool game_file_read_at(game_file *file, uint64_t offset, uint64_t size, byte_span *bytes,
                       texsim_error *error)
{
    *bytes = (byte_span){0};
    if (offset >= file->size || size == 0)
        return true;
    uint64_t end = offset + MIN(size, file->size - offset);
    if ((offset < file->window_at || end > file->window_at + file->window.size) &&
        !move_window(file, offset, end, error))
        return FAIL_FROM(error, file->path);
    reader r = reader_over(file->window);
    reader_seek(&r, offset - file->window_at);
    *bytes = reader_take(&r, MIN(size, reader_remaining(&r)));
    return true;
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
