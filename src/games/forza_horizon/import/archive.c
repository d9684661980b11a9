/* Reading a GeoChunk archive from its files. */
#include "games/forza_horizon/import/archive.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/file.h"

#include <stdio.h>
#include <string.h>

bool geochunk_list_name(const char *archive_name, char list_name[GEOCHUNK_LIST_NAME_SIZE])
{
    static const char prefix[] = "GeoChunk";
    if (!text_starts_with_folded(archive_name, prefix))
        return false;
    const char *number = archive_name + strlen(prefix);
    size_t digits = strspn(number, "0123456789");
    snprintf(list_name, GEOCHUNK_LIST_NAME_SIZE, "ChunkContentsMiniZip%.*s.txt", (int)digits,
             number);
    return digits > 0 && text_equal_folded(number + digits, ".minizip");
}

static bool read_table(const char *path, buffer *bytes, geochunk *archive, texsim_error *error)
{
    uint64_t file_size = file_examine(path).size, table_size;
    return (file_read_range(path, 0, GEOCHUNK_HEADER_BYTES, bytes, error) &&
            geochunk_table_size(buffer_span(bytes), file_size, &table_size, error) &&
            file_read_range(path, 0, table_size, bytes, error) &&
            geochunk_parse(buffer_span(bytes), file_size, archive, error)) ||
           FAIL_FROM(error, path);
}

static bool read_list(const char *path, buffer *text, geochunk *archive, texsim_error *error)
{
    return (file_read(path, LIMIT_TEXT_BYTES, text, error) &&
            geochunk_parse_names(buffer_span(text), archive, error)) ||
           FAIL_FROM(error, path);
}

bool geochunk_read(const char *path, const char *list_path, geochunk *archive, texsim_error *error)
{
    buffer bytes = {0};
    bool ok = read_table(path, &bytes, archive, error) &&
              (!list_path || read_list(list_path, &bytes, archive, error));
    buffer_free(&bytes);
    return ok;
}

bool geochunk_read_entry(geochunk_reader *r, const char *path, const geochunk_entry *entry,
                         texsim_error *error)
{
    packed_stream stream = {.size = entry->size, .offset = entry->offset};
    if (entry->stored > LIMIT_DECODED_BYTES)
        return FAIL_AT(error, TEXSIM_ERROR_LIMIT, entry->offset,
                       "the entry is past the limit of 1 GiB");
    if (!geochunk_compression(entry, &stream.method, error) ||
        !file_read_range(path, entry->offset, entry->stored, &r->stored, error))
        return false;
    stream.stored = buffer_span(&r->stored);
    return decompress_to_buffer(&r->decompressor, &stream, &r->content, error);
}

void geochunk_reader_free(geochunk_reader *r)
{
    decompressor_free(&r->decompressor);
    buffer_free(&r->stored);
    buffer_free(&r->content);
}
