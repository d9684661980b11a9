/* Wrapping text beside a label. */
#include "report/paragraph.h"

#include <string.h>

#define LINE_WIDTH 100
#define LABEL_WIDTH 14

void paragraph_label(buffer *out, const char *name)
{
    buffer_printf(out, "%-*s", LABEL_WIDTH, name);
}

void paragraph_write(buffer *out, const char *name, const char *text)
{
    size_t column = LABEL_WIDTH;
    paragraph_label(out, name);
    while (*text) {
        size_t length = strcspn(text, " ");
        if (column > LABEL_WIDTH && column + 1 + length > LINE_WIDTH) {
            buffer_text(out, "\n");
            paragraph_label(out, "");
            column = LABEL_WIDTH;
        } else if (column > LABEL_WIDTH) {
            buffer_text(out, " ");
            column++;
        }
        buffer_append(out, text, length);
        column += length;
        text += length + strspn(text + length, " ");
    }
    buffer_text(out, "\n");
}

void paragraph_take(buffer *out, const char *name, buffer *text)
{
    if (!text->size && !text->failed)
        return;
    buffer_u8(text, '\0');
    if (text->failed)
        out->failed = true;
    else
        paragraph_write(out, name, (const char *)text->data);
    text->size = 0;
}
