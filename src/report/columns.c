/* Measuring and padding cells. */
#include "report/columns.h"

#include "base/array.h"

size_t cell_width(const buffer *out, size_t start)
{
    size_t width = 0;
    for (size_t i = start; i < out->size; i++)
        width += (out->data[i] & 0xC0) != 0x80;
    return width;
}

void cell_pad(buffer *out, size_t start, size_t width)
{
    buffer_printf(out, "%*s", (int)(width - MIN(width, cell_width(out, start))), "");
}

void row_begin(buffer *out, const char *name, size_t width)
{
    size_t start = out->size;
    buffer_text(out, "  ");
    buffer_escaped(out, name);
    if (cell_width(out, start) > width) {
        buffer_text(out, "\n");
        start = out->size;
    }
    cell_pad(out, start, width);
}
