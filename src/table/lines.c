/* Cutting a stream into lines. */
#include "table/lines.h"

#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

#define READ_BYTES (64 * KIB)

static bool read_more(line_source *lines, uint8_t *into, size_t size, size_t *got,
                      texsim_error *error)
{
    if (lines->file)
        return monitor_progress(lines->monitor, "reading a table", lines->bytes_read,
                                MAX(lines->bytes_read, lines->file->info.size), error) &&
               file_read_into(lines->file, FILE_NEXT, into, size, got, error);
    *got = MIN(size, lines->unread.size);
    if (*got) {
        memcpy(into, lines->unread.data, *got);
        lines->unread = (byte_span){lines->unread.data + *got, lines->unread.size - *got};
    }
    return true;
}

/* Moves the unfinished line to the front of the window, and reads on after it. */
static bool refill(line_source *lines, texsim_error *error)
{
    buffer *window = &lines->window;
    size_t kept = window->size - lines->position;
    size_t wanted = lines->file ? READ_BYTES : MIN(READ_BYTES, lines->unread.size + 1);
    size_t got;
    if (window->data)
        memmove(window->data, window->data + lines->position, kept);
    if (!buffer_resize(window, kept + wanted + 1, error) ||
        !read_more(lines, window->data + kept, wanted, &got, error))
        return false;
    window->size = kept + got;
    window->data[window->size] = 0;
    lines->position = 0;
    lines->bytes_read += got;
    lines->exhausted = got < wanted;
    return true;
}

/* Leaves the size of the next line in `lines->size`, with all of its ending in the window. */
static bool find_end(line_source *lines, texsim_error *error)
{
    if (!lines->window.data && !refill(lines, error))
        return false;
    for (;;) {
        lines->size = strcspn((char *)lines->window.data + lines->position, "\r\n");
        if (lines->size > LIMIT_ROW_BYTES)
            return FAIL_IN(error, TEXSIM_ERROR_LIMIT, lines->name, lines->number + 1,
                           "the line is past the limit of %s; check that this is a table",
                           number_format_bytes(LIMIT_ROW_BYTES).text);
        if (lines->exhausted || lines->position + lines->size + 1 < lines->window.size)
            return true;
        if (!refill(lines, error))
            return false;
    }
}

static const char *ending_at(const char *end)
{
    if (end[0] == '\r')
        return end[1] == '\n' ? "\r\n" : "\r";
    return end[0] ? "\n" : "";
}

bool lines_next(line_source *lines, texsim_error *error)
{
    lines->text = NULL;
    if (!find_end(lines, error))
        return false;
    if (lines->position == lines->window.size)
        return true;
    char *text = (char *)lines->window.data + lines->position;
    lines->number++;
    lines->ending = ending_at(text + lines->size);
    lines->position += lines->size + strlen(lines->ending);
    if (!*lines->ending && lines->position < lines->window.size)
        return FAIL_IN(error, TEXSIM_ERROR_INPUT, lines->name, lines->number,
                       "the file has zero bytes in it, as UTF-16 text and workbooks do; save it as "
                       "CSV in UTF-8");
    text[lines->size] = 0;
    /* Not only on the first line: files get joined end to end. */
    size_t mark = text_mark_size((byte_span){(uint8_t *)text, lines->size});
    lines->text = text + mark;
    lines->size -= mark;
    return true;
}
