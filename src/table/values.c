/* The cells of the current row as text, numbers and choices. */
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "table/internal.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"
#define GROUP_DIGITS 3
#define LARGEST_EXACT_WHOLE 0x1p53

static table_cell cell_at(const table *t, size_t position)
{
    return position < t->row.cells.count ? t->row.cells.items[position] : (table_cell){"", 0};
}

static table_cell cell_of(const table *t, size_t column)
{
    assert(column < t->format->column_count);
    size_t position = t->positions[column];
    if (position > t->unquoted_position && position != NO_POSITION && t->row.cells.count > t->width)
        position += t->row.cells.count - t->width;
    return cell_at(t, position);
}

bool table_has(const table *t, size_t column)
{
    return t->positions[column] != NO_POSITION;
}

uint64_t table_line(const table *t)
{
    return t->line;
}

size_t table_cell_count(const table *t)
{
    return t->row.cells.count;
}

const char *table_cell_at(const table *t, size_t position)
{
    return cell_at(t, position).text;
}

const char *table_text(const table *t, size_t column)
{
    return cell_of(t, column).text;
}

bool table_is_empty(const table *t, size_t column)
{
    return cell_of(t, column).size == 0;
}

void table_blame(const table *t, size_t column, texsim_error *error, const char *format, ...)
{
    char complaint[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    error_set_in(error, TEXSIM_ERROR_INPUT, t->lines.name, t->line, "%s \"%.200s\" %s",
                 t->format->columns[column].name, table_text(t, column), complaint);
}

static bool refuse_empty(const table *t, size_t column, const char *wanted, texsim_error *error)
{
    return FAIL_IN(error, TEXSIM_ERROR_INPUT, t->lines.name, t->line, "%s is %s; give %s",
                   t->format->columns[column].name,
                   t->positions[column] < t->row.cells.count ? "empty" : "missing from the row",
                   wanted);
}

bool table_name(const table *t, size_t column, const char **name, texsim_error *error)
{
    *name = table_text(t, column);
    return **name || refuse_empty(t, column, "a name", error);
}

/* Quotes keep the spaces round a name, but a number has no use for them. */
static table_cell trimmed(table_cell cell)
{
    while (cell.size) {
        const char *end = cell.text + cell.size;
        if (is_blank(cell.text[0]))
            cell = (table_cell){cell.text + 1, cell.size - 1};
        else if (is_blank(end[-1]))
            cell.size--;
        else if (cell.size >= NO_BREAK_SPACE_SIZE && is_no_break_space(cell.text))
            cell = (table_cell){cell.text + NO_BREAK_SPACE_SIZE, cell.size - NO_BREAK_SPACE_SIZE};
        else if (cell.size >= NO_BREAK_SPACE_SIZE && is_no_break_space(end - NO_BREAK_SPACE_SIZE))
            cell.size -= NO_BREAK_SPACE_SIZE;
        else
            break;
    }
    return cell;
}

static bool has_no_value(const table *t, size_t column)
{
    return trimmed(cell_of(t, column)).size == 0;
}

static const char *mark_name(char mark)
{
    return mark == ',' ? "comma" : "point";
}

/* Whether a number with one mark in it, at `mark`, looks like 1,234 and not like 0,234 or 1,23. */
static bool may_group_thousands(table_cell cell, const char *mark)
{
    const char *digits = cell.text + (cell.text[0] == '-' || cell.text[0] == '+');
    return digits[0] != '0' && mark > digits && mark - digits <= GROUP_DIGITS &&
           strspn(mark + 1, DIGITS) == GROUP_DIGITS &&
           mark + 1 + GROUP_DIGITS == cell.text + cell.size;
}

static bool refuse_ambiguous(const table *t, const ambiguous_number *ambiguous, texsim_error *error)
{
    return FAIL_IN(error, TEXSIM_ERROR_INPUT, t->lines.name, ambiguous->line,
                   "%s \"%s\" is ambiguous: the %s may mark decimals or thousands; write numbers "
                   "without thousands separators, and with a decimal %s",
                   t->format->columns[ambiguous->column].name, ambiguous->text,
                   mark_name(ambiguous->mark), mark_name(ambiguous->mark == ',' ? '.' : ','));
}

/* A table has one decimal mark. The first number that can be read only one way settles it. */
static bool note_mark(table *t, size_t column, table_cell cell, const char *mark,
                      texsim_error *error)
{
    if (t->decimal_mark && t->decimal_mark != *mark)
        return TABLE_FAIL(t, column, error,
                          "has a %s, but line %" PRIu64 " has a decimal %s; use one decimal mark "
                          "throughout, and no thousands separators",
                          mark_name(*mark), t->decimal_mark_line, mark_name(t->decimal_mark));
    if (t->ambiguous.mark && t->ambiguous.mark != *mark)
        return refuse_ambiguous(t, &t->ambiguous, error);
    if (t->decimal_mark)
        return true;
    if (!may_group_thousands(cell, mark)) {
        t->decimal_mark = *mark;
        t->decimal_mark_line = t->line;
    } else if (!t->ambiguous.mark) {
        t->ambiguous = (ambiguous_number){.mark = *mark, .column = column, .line = t->line};
        memcpy(t->ambiguous.text, cell.text, cell.size);
    }
    return true;
}

/* Where no number settled the mark, semicolons go with decimal commas and other separators with
 * points. */
bool table_settle_numbers(const table *t, texsim_error *error)
{
    char usual = t->separator == ';' ? ',' : '.';
    return t->decimal_mark || !t->ambiguous.mark || t->ambiguous.mark == usual ||
           refuse_ambiguous(t, &t->ambiguous, error);
}

static bool parse_unsettled(table *t, size_t column, double *value, texsim_error *error)
{
    table_cell cell = trimmed(cell_of(t, column));
    if (!cell.size)
        return refuse_empty(t, column, "a number", error);
    const char *mark = strpbrk(cell.text, ".,");
    if (number_parse_sized(cell.text, cell.size, (char)(mark ? *mark : '.'), value))
        return !mark || note_mark(t, column, cell, mark, error);
    return TABLE_FAIL(t, column, error,
                      "is not a finite number; write it like -1234.5, without units or thousands "
                      "separators");
}

bool table_number(table *t, size_t column, double *value, texsim_error *error)
{
    table_cell cell = cell_of(t, column);
    return (t->decimal_mark && number_parse_sized(cell.text, cell.size, t->decimal_mark, value)) ||
           parse_unsettled(t, column, value, error);
}

bool table_optional_number(table *t, size_t column, double *value, texsim_error *error)
{
    return has_no_value(t, column) || table_number(t, column, value, error);
}

bool table_integer(table *t, size_t column, int64_t *value, texsim_error *error)
{
    table_cell cell = trimmed(cell_of(t, column));
    if (number_parse_integer(cell.text, value))
        return true;
    /* Tools that hold every number as a float write 4096.0, but 4.000 is never taken for 4. */
    double number;
    if (!table_number(t, column, &number, error))
        return false;
    const char *mark = strpbrk(cell.text, ".,");
    if (number != floor(number) || (mark && may_group_thousands(cell, mark)))
        return TABLE_FAIL(t, column, error,
                          "is not a plain whole number; write it without decimals or thousands "
                          "separators");
    if (fabs(number) > LARGEST_EXACT_WHOLE)
        return TABLE_FAIL(t, column, error, "is too large to be exact; check the value");
    *value = (int64_t)number;
    return true;
}

bool table_optional_count(table *t, size_t column, uint64_t limit, uint64_t *value,
                          texsim_error *error)
{
    int64_t number;
    if (has_no_value(t, column))
        return true;
    if (!table_integer(t, column, &number, error))
        return false;
    if (number < 0)
        return TABLE_FAIL(t, column, error, "is negative; give 0 or more");
    if ((uint64_t)number > limit) {
        table_blame(t, column, error, "is past the limit of %s; check the value",
                    number_format_count(limit).text);
        error->code = TEXSIM_ERROR_LIMIT;
        return false;
    }
    *value = (uint64_t)number;
    return true;
}

static bool spells(table_cell cell, const char *word, size_t size)
{
    for (size_t i = 0; i < size && i < cell.size; i++)
        if (text_fold(cell.text[i]) != text_fold(word[i]))
            return false;
    return size == cell.size;
}

bool table_optional_choice(const table *t, size_t column, const char *choices, int *choice,
                           texsim_error *error)
{
    table_cell cell = trimmed(cell_of(t, column));
    if (!cell.size)
        return true;
    const char *word;
    size_t size;
    for (uint32_t i = 0; (word = texsim_choice_at(choices, i, &size)) != NULL; i++) {
        if (spells(cell, word, size)) {
            *choice = (int)i;
            return true;
        }
    }
    return TABLE_FAIL(t, column, error, "is not known; give one of %s", choices);
}
