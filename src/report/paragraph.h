/* Text for the terminal, in paragraphs beside a column of labels. */
#ifndef REPORT_PARAGRAPH_H
#define REPORT_PARAGRAPH_H

#include "base/bytes.h"

/* Starts a line. */
void paragraph_label(buffer *out, const char *name);
/* Appends the words of `text`, starting a line under the labels wherever one would not fit. */
void paragraph_write(buffer *out, const char *name, const char *text);
/* The same, if there is any text, and empties `text` for the next. */
void paragraph_take(buffer *out, const char *name, buffer *text);

#endif
