/* Reading the list of codecs to try. */
#include "commands/codecs/codecs.h"

#include "base/array.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS ", \t"

typedef struct encoder {
    const char *name;
    compression method;
    int least, usual, most; /* levels, on the library's own scale */
} encoder;

static const encoder encoders[] = {
    {"zstd", COMPRESSION_ZSTD, 1, 3, 22}, {"lz4", COMPRESSION_LZ4, 1, 1, 1},
    {"lz4hc", COMPRESSION_LZ4, 3, 9, 12}, {"deflate", COMPRESSION_DEFLATE, 1, 6, 12},
    {"none", COMPRESSION_NONE, 0, 0, 0},
};

static const encoder *find_encoder(const char *name, texsim_error *error)
{
    text_list known = {0};
    for (size_t i = 0; i < COUNT_OF(encoders); i++) {
        if (text_equal_folded(name, encoders[i].name))
            return &encoders[i];
        text_list_add(&known, encoders[i].name);
    }
    (void)texsim_fail(error, TEXSIM_ERROR_USAGE, "--try: '%s' %s; choose from %s", name,
                      text_equal_folded(name, "kraken") ? "can be decoded but not encoded"
                                                        : "is not a codec",
                      known.text);
    return NULL;
}

static bool read_level(const encoder *e, const char *text, int *level, texsim_error *error)
{
    if (e->least == e->most)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--try: %s takes no level", e->name);
    int64_t number;
    if (!number_parse_integer(text, &number) || number < e->least || number > e->most)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--try: the level of %s is from %d to %d, not '%s'",
                    e->name, e->least, e->most, text);
    *level = (int)number;
    return true;
}

static bool read_candidate(const char *item, size_t size, candidate *out, texsim_error *error)
{
    char name[sizeof out->name];
    (void)snprintf(name, sizeof name, "%.*s", (int)MIN(size, sizeof name), item);
    char *colon = strchr(name, ':');
    if (colon)
        *colon = '\0';
    const encoder *e = find_encoder(name, error);
    if (!e)
        return false;
    *out = (candidate){.method = e->method, .level = e->usual};
    if (colon && !read_level(e, colon + 1, &out->level, error))
        return false;
    if (colon)
        (void)snprintf(out->name, sizeof out->name, "%s:%d", e->name, out->level);
    else
        (void)snprintf(out->name, sizeof out->name, "%s", e->name);
    return true;
}

bool codecs_add_tried(codec_comparison *c, const char *list, texsim_error *error)
{
    size_t first = c->count;
    while (*(list += strspn(list, SEPARATORS))) {
        if (c->count == COUNT_OF(c->candidates))
            return FAIL(error, TEXSIM_ERROR_LIMIT, "--try names more than the limit of %d codecs",
                        MOST_TRIED);
        size_t size = strcspn(list, SEPARATORS);
        candidate *next = &c->candidates[c->count];
        if (!read_candidate(list, size, next, error))
            return false;
        for (const candidate *other = &c->candidates[first]; other < next; other++)
            if (other->method == next->method && other->level == next->level)
                return FAIL(error, TEXSIM_ERROR_USAGE, "--try: %s and %s are the same; give one",
                            other->name, next->name);
        c->count++;
        list += size;
    }
    return c->count > first ||
           FAIL(error, TEXSIM_ERROR_USAGE, "--try needs codecs, such as " TEXSIM_CODECS_TRIED);
}
