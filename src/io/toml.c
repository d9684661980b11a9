/* A TOML reader. It takes every valid file, and refuses what would lose or change a value. It lets
 * pass some files that only break the rules of style, such as a table that is opened twice. */
#include "io/toml.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

#define LIMIT_TOML_DEPTH 32 /* of arrays and inline tables, and of the parts of a key */
#define END (-1)

typedef struct parser {
    byte_span text;
    size_t at;
    unsigned depth;
    buffer string; /* the last key or string that was read */
    texsim_error *error;
} parser;

static uint64_t line_of(const parser *p)
{
    uint64_t line = 1;
    for (size_t i = 0; i < p->at; i++)
        line += p->text.data[i] == '\n';
    return line;
}

#define REFUSE(p, ...) FAIL_IN((p)->error, TEXSIM_ERROR_INPUT, NULL, line_of(p), __VA_ARGS__)

/* Characters. */

static int peek(const parser *p)
{
    return p->at < p->text.size ? p->text.data[p->at] : END;
}

static bool is_among(int c, const char *set)
{
    return c > 0 && strchr(set, c) != NULL;
}

static bool is_word_character(int c)
{
    char folded = text_fold((char)c);
    return (folded >= 'a' && folded <= 'z') || text_is_digit(folded) || is_among(c, "_-");
}

static bool is_next(const parser *p, const char *word)
{
    size_t size = strlen(word);
    return size <= p->text.size - p->at && memcmp(p->text.data + p->at, word, size) == 0;
}

static bool take(parser *p, const char *word)
{
    bool found = is_next(p, word);
    p->at += found ? strlen(word) : 0;
    return found;
}

static void skip(parser *p, const char *set)
{
    while (is_among(peek(p), set))
        p->at++;
}

static bool is_at_line_end(const parser *p)
{
    return peek(p) == END || is_among(peek(p), "\r\n");
}

static void skip_to_line_end(parser *p)
{
    skip(p, " \t");
    if (take(p, "#"))
        while (!is_at_line_end(p))
            p->at++;
}

static void skip_blank_lines(parser *p)
{
    for (skip_to_line_end(p); is_among(peek(p), "\r\n"); skip_to_line_end(p))
        p->at++;
}

/* Strings. */

static bool refuse_escape(const parser *p)
{
    return REFUSE(p, "a backslash between double quotes starts an escape; in a path write \\\\ or "
                     "/, or use single quotes");
}

static bool read_code_point(parser *p, unsigned digits)
{
    static const char hexadecimal[] = "0123456789abcdef";
    uint32_t code = 0;
    for (unsigned i = 0; i < digits; i++, p->at++) {
        char digit = text_fold((char)peek(p));
        if (!is_among(digit, hexadecimal))
            return refuse_escape(p);
        code = code << 4 | (uint32_t)(strchr(hexadecimal, digit) - hexadecimal);
    }
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF))
        return REFUSE(p, "the escape stands for no character that text can hold");
    bool is_pair = code > 0xFFFF;
    uint32_t first = is_pair ? 0xD800 + ((code - 0x10000) >> 10) : code;
    uint32_t second = 0xDC00 + (code & 0x3FF);
    uint8_t units[] = {(uint8_t)(first >> 8), (uint8_t)first, (uint8_t)(second >> 8),
                       (uint8_t)second};
    return text_decode((byte_span){units, is_pair ? 4 : 2}, "UTF-16BE", &p->string, p->error);
}

static bool read_escape(parser *p, bool is_multiline)
{
    static const char letters[] = "btnfr\"\\", meanings[] = "\b\t\n\f\r\"\\";
    if (take(p, "u"))
        return read_code_point(p, 4);
    if (take(p, "U"))
        return read_code_point(p, 8);
    if (is_multiline && is_among(peek(p), " \t\r\n")) {
        skip(p, " \t\r\n");
        return true;
    }
    if (!is_among(peek(p), letters))
        return refuse_escape(p);
    buffer_append(&p->string, &meanings[strchr(letters, peek(p)) - letters], 1);
    p->at++;
    return true;
}

static bool read_string(parser *p)
{
    bool has_escapes = peek(p) == '"';
    /* A multi-line string may end in quotes of its own, so three close it only if they are last. */
    const char *four = has_escapes ? "\"\"\"\"" : "''''", *three = four + 1, *one = four + 3;
    bool is_multiline = take(p, three);
    if (is_multiline)
        (void)(take(p, "\r\n") || take(p, "\n"));
    else
        p->at++;
    p->string.size = 0;
    while (is_multiline ? is_next(p, four) || !take(p, three) : !take(p, one)) {
        if (peek(p) <= 0 || (!is_multiline && is_at_line_end(p)))
            return REFUSE(p, "a string lacks its closing quote%s",
                          has_escapes ? "; note that \\\" does not close one" : "");
        uint8_t c = p->text.data[p->at++];
        if (c != '\\' || !has_escapes)
            buffer_u8(&p->string, c);
        else if (!read_escape(p, is_multiline))
            return false;
    }
    buffer_u8(&p->string, 0);
    return buffer_check(&p->string, p->error);
}

static const char *last_string(const parser *p)
{
    return (const char *)p->string.data;
}

/* Keys. */

static bool read_key_part(parser *p)
{
    skip(p, " \t");
    if (is_among(peek(p), "\"'"))
        return read_string(p);
    if (!is_word_character(peek(p)))
        return REFUSE(p, "a key is expected here, as in name = \"value\"");
    for (p->string.size = 0; is_word_character(peek(p)); p->at++)
        buffer_u8(&p->string, p->text.data[p->at]);
    buffer_u8(&p->string, 0);
    return buffer_check(&p->string, p->error);
}

static bool refuse_repeat(const parser *p)
{
    return REFUSE(p, "\"%s\" is given twice; remove one, or start its line with #", last_string(p));
}

/* The value of the last key in `table`, which is given a new one from `create` if it has none. */
static json_t *member(parser *p, json_t *table, json_t *(*create)(void))
{
    if (!json_object_get(table, last_string(p)) &&
        json_object_set_new(table, last_string(p), create()) != 0)
        (void)FAIL_MEMORY(p->error);
    return json_object_get(table, last_string(p));
}

/* Moves into the table of the last key: of an array of tables, the newest. */
static bool enter(parser *p, json_t **table)
{
    json_t *inner = member(p, *table, json_object);
    if (!inner)
        return false;
    *table = json_is_array(inner) ? json_array_get(inner, json_array_size(inner) - 1) : inner;
    return json_is_object(*table) || refuse_repeat(p);
}

/* Moves into all but the last part of a dotted key, which is left as the last string. */
static bool read_key(parser *p, json_t **table)
{
    for (unsigned parts = 0; parts < LIMIT_TOML_DEPTH; parts++) {
        if (!read_key_part(p))
            return false;
        skip(p, " \t");
        if (!take(p, "."))
            return true;
        if (!enter(p, table))
            return false;
    }
    return REFUSE(p, "a key has more parts than the limit of %d", LIMIT_TOML_DEPTH);
}

/* Values. */

static bool read_value(parser *p, json_t **value);

static bool read_pair(parser *p, json_t *table)
{
    if (!read_key(p, &table))
        return false;
    if (!take(p, "="))
        return REFUSE(p, "the key \"%s\" needs = and a value", last_string(p));
    if (json_object_get(table, last_string(p)))
        return refuse_repeat(p);
    skip(p, " \t");
    buffer key = p->string;
    p->string = (buffer){0};
    json_t *value = NULL;
    bool ok = read_value(p, &value) &&
              (json_object_set(table, (const char *)key.data, value) == 0 || FAIL_MEMORY(p->error));
    json_decref(value);
    buffer_free(&key);
    return ok;
}

static bool read_element(parser *p, json_t *array)
{
    json_t *value = NULL;
    bool ok =
        read_value(p, &value) && (json_array_append(array, value) == 0 || FAIL_MEMORY(p->error));
    json_decref(value);
    return ok;
}

/* The inside of an array or an inline table. */
static bool read_list(parser *p, json_t *container, bool (*read_item)(parser *, json_t *),
                      const char *closer)
{
    if (!container)
        return FAIL_MEMORY(p->error);
    if (++p->depth > LIMIT_TOML_DEPTH)
        return REFUSE(p, "brackets are nested deeper than the limit of %d", LIMIT_TOML_DEPTH);
    for (skip_blank_lines(p); !take(p, closer); skip_blank_lines(p)) {
        if (peek(p) == END)
            return REFUSE(p, "the file ends before a closing %s", closer);
        if (!read_item(p, container))
            return false;
        skip_blank_lines(p);
        if (!take(p, ",") && !is_next(p, closer))
            return REFUSE(p, "a comma or a closing %s is missing before this", closer);
    }
    p->depth--;
    return true;
}

/* A number or a date, which may have a space in it. */
static bool skip_scalar(parser *p)
{
    if (!is_among(peek(p), "+-0123456789") && !is_next(p, "inf") && !is_next(p, "nan"))
        return REFUSE(p, "a value is expected here; put text between straight quotes, write "
                         "true or false in small letters, and use plain spaces");
    while (is_word_character(peek(p)) || is_among(peek(p), "+.: "))
        p->at++;
    return true;
}

/* The caller releases `*value`, even after a failure. */
static bool read_value(parser *p, json_t **value)
{
    if (take(p, "["))
        return read_list(p, *value = json_array(), read_element, "]");
    if (take(p, "{"))
        return read_list(p, *value = json_object(), read_pair, "}");
    if (is_among(peek(p), "\"'"))
        return read_string(p) &&
               ((*value = json_string(last_string(p))) != NULL || FAIL_MEMORY(p->error));
    *value = take(p, "true") ? json_true() : take(p, "false") ? json_false() : json_null();
    return !json_is_null(*value) || skip_scalar(p);
}

/* Lines. */

/* Reads "[key]" or "[[key]]", and moves `*table` from the root to the table that it opens. */
static bool read_header(parser *p, json_t **table)
{
    bool is_array = take(p, "[[");
    if (!is_array)
        p->at++;
    if (!read_key(p, table))
        return false;
    if (!take(p, is_array ? "]]" : "]"))
        return REFUSE(p, "a table's name lacks its closing bracket");
    json_t *named = member(p, *table, is_array ? json_array : json_object);
    if (!named)
        return false;
    if (json_is_array(named) != is_array)
        return refuse_repeat(p);
    if (is_array && json_array_append_new(named, json_object()) != 0)
        return FAIL_MEMORY(p->error);
    return enter(p, table);
}

static bool read_lines(parser *p, json_t *root)
{
    p->at = text_valid_length(p->text);
    if (p->at < p->text.size)
        return REFUSE(p, "the text is not UTF-8; save the file as UTF-8");
    p->at = text_mark_size(p->text);
    json_t *table = root;
    for (skip_blank_lines(p); peek(p) != END; skip_blank_lines(p)) {
        bool is_header = peek(p) == '[';
        if (is_header)
            table = root;
        if (!(is_header ? read_header(p, &table) : read_pair(p, table)))
            return false;
        skip_to_line_end(p);
        if (!is_at_line_end(p))
            return REFUSE(p, "the line goes on after its value; a comment starts with #");
    }
    return true;
}

json_t *toml_parse(byte_span text, texsim_error *error)
{
    parser p = {.text = text, .error = error};
    buffer decoded = {0};
    json_t *root = json_object();
    bool ok = (root || FAIL_MEMORY(error)) && text_as_utf8(&p.text, &decoded, error) &&
              read_lines(&p, root);
    buffer_free(&decoded);
    buffer_free(&p.string);
    if (ok)
        return root;
    json_decref(root);
    return NULL;
}
