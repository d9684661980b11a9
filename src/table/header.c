/* Finding a table's header below its titles and comments, and with it the separator. */
#include "base/error.h"
#include "base/monitor.h"
#include "base/number.h"
#include "base/text.h"
#include "table/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_TITLE_LINES 100
#define FEWEST_DATA_NUMBERS 3   /* in a line that is taken for data and not for a title */
#define FEWEST_REPEATED_NAMES 4 /* fewer could be a row whose names happen to be the columns' */
#define SHORTEST_PREFIX 3       /* letters that a shortened column shares with the right one */
#define SHORTEST_MISTYPED 5     /* a shorter name is one typo away from too many words */
#define LONGEST_SHOWN_NAME 60

/* How well a line serves as the header. */
typedef struct header_fit {
    char separator;
    size_t matched, missing; /* known columns that it has; required ones that it lacks */
    bool is_data;
    uint64_t line;
} header_fit;

/* The line that came nearest to being the header. */
typedef struct candidate {
    header_fit fit;
    char *text;
} candidate;

/* Names are compared by their letters and digits, so that "Min X" is min_x. */
static const char *skip_gaps(const char *name)
{
    for (;; name += NO_BREAK_SPACE_SIZE) {
        name += strspn(name, " _-");
        if (!is_no_break_space(name))
            return name;
    }
}

/* Moves both names past the start that they share, and returns its length. */
static size_t skip_shared(const char **cell, const char **name)
{
    for (size_t length = 0;; length++, ++*cell, ++*name) {
        *cell = skip_gaps(*cell);
        *name = skip_gaps(*name);
        if (!**name || text_fold(**cell) != text_fold(**name))
            return length;
    }
}

static bool is_among(const char *cell, const char *names)
{
    const char *name;
    size_t size;
    for (uint32_t i = 0; (name = texsim_choice_at(names, i, &size)) != NULL; i++) {
        const char *rest = cell, *end = name + size;
        if (skip_shared(&rest, &name) && !*rest && name == end)
            return true;
    }
    return false;
}

static bool names_column(const char *cell, const table_column *column)
{
    return is_among(cell, column->name) || is_among(cell, column->aliases);
}

static size_t find_cell(const row_cells *row, const table_column *column, size_t from)
{
    for (size_t i = from; i < row->cells.count; i++)
        if (names_column(row->cells.items[i].text, column))
            return i;
    return NO_POSITION;
}

static bool is_mostly_numbers(const row_cells *row)
{
    size_t numbers = 0;
    size_t filled = 0;
    for (size_t i = 0; i < row->cells.count; i++) {
        table_cell cell = row->cells.items[i];
        double value;
        filled += cell.size > 0;
        numbers += number_parse_sized(cell.text, cell.size, '.', &value) ||
                   number_parse_sized(cell.text, cell.size, ',', &value);
    }
    return numbers >= FEWEST_DATA_NUMBERS && 2 * numbers > filled;
}

/* Fills the table's positions from the line. */
static bool try_separator(table *t, const char *line, header_fit *fit, texsim_error *error)
{
    if (!cells_of_line(&t->row, line, fit->separator, error))
        return false;
    fit->matched = fit->missing = 0;
    for (size_t i = 0; i < t->format->column_count; i++) {
        const table_column *column = &t->format->columns[i];
        t->positions[i] = find_cell(&t->row, column, 0);
        fit->matched += t->positions[i] != NO_POSITION;
        fit->missing += t->positions[i] == NO_POSITION && column->required;
    }
    return true;
}

static bool fit_line(table *t, const char *line, header_fit *best, texsim_error *error)
{
    const char given[] = {t->format->separator, 0};
    const char *separators = t->format->spaces ? ",;\t " : ",;\t";
    size_t most_cells = 0;
    bool is_data = false;
    *best = (header_fit){0};
    for (const char *s = *given ? given : separators; *s; s++) {
        header_fit fit = {.separator = *s, .line = t->lines.number};
        if (!try_separator(t, line, &fit, error))
            return false;
        is_data = is_data || is_mostly_numbers(&t->row);
        if (fit.matched > best->matched ||
            (fit.matched == best->matched && t->row.cells.count > most_cells)) {
            *best = fit;
            most_cells = t->row.cells.count;
        }
    }
    best->is_data = is_data;
    return true;
}

static bool is_complete(header_fit fit)
{
    return fit.matched && !fit.missing;
}

static bool is_same(const char *cell, const char *name)
{
    skip_shared(&cell, &name);
    return !*cell && !*name;
}

/* For two names that start differently: whether a letter was added, lost, changed or swapped. */
static bool is_one_typo_from(const char *cell, const char *name)
{
    bool swapped =
        text_fold(cell[0]) == text_fold(name[1]) && text_fold(cell[1]) == text_fold(name[0]);
    return is_same(cell + 1, name) || is_same(cell, name + 1) || is_same(cell + 1, name + 1) ||
           (swapped && is_same(cell + 2, name + 2));
}

static bool looks_like(const char *cell, const char *name)
{
    bool is_long = strlen(name) >= SHORTEST_MISTYPED;
    size_t shared = skip_shared(&cell, &name);
    if (!*cell || !*name)
        return shared >= SHORTEST_PREFIX;
    return is_long && is_one_typo_from(cell, name);
}

static bool is_used(const table *t, size_t position)
{
    for (size_t column = 0; column < t->format->column_count; column++)
        if (t->positions[column] == position)
            return true;
    return false;
}

/* The absent column that a name nearly spells; NULL if there is none. */
static const char *meant_by(const table *t, const char *cell)
{
    for (size_t i = 0; i < t->format->column_count; i++)
        if (!table_has(t, i) && looks_like(cell, t->format->columns[i].name))
            return t->format->columns[i].name;
    return NULL;
}

/* A column that is not used may be an optional one under another name, and ignoring it would then
 * change the result without a word. */
static void warn_of_unused(const table *t)
{
    text_list unused = {0}, absent = {0};
    size_t unused_count = 0, absent_count = 0;
    for (size_t i = 0; i < t->format->column_count; i++) {
        if (!table_has(t, i)) {
            text_list_add(&absent, t->format->columns[i].name);
            absent_count++;
        }
    }
    for (size_t i = 0; absent_count && i < t->row.cells.count; i++) {
        const char *cell = t->row.cells.items[i].text;
        if (!*cell || is_used(t, i) || is_among(cell, t->format->other_columns))
            continue;
        char quoted[LONGEST_SHOWN_NAME + sizeof "\"\""];
        snprintf(quoted, sizeof quoted, "\"%.*s\"", LONGEST_SHOWN_NAME, cell);
        const char *meant = meant_by(t, cell);
        if (meant) {
            monitor_warn(t->lines.monitor,
                         "%s: column %s is ignored; rename it if it is meant to be %s",
                         t->lines.name, quoted, meant);
        } else if (!t->format->is_export) {
            text_list_add(&unused, quoted);
            unused_count++;
        }
    }
    if (unused_count)
        monitor_warn(
            t->lines.monitor,
            "%s: %s %s %s not used, and %s %s absent; rename a column if it has the wrong name",
            t->lines.name, unused_count == 1 ? "column" : "columns", unused.text,
            unused_count == 1 ? "is" : "are", absent.text, absent_count == 1 ? "is" : "are");
}

static bool adopt(table *t, const char *line, header_fit fit, texsim_error *error)
{
    if (!try_separator(t, line, &fit, error))
        return false;
    t->separator = fit.separator;
    t->width = t->row.cells.count;
    t->line = fit.line;
    for (size_t i = 0; i < t->format->column_count; i++) {
        const table_column *column = &t->format->columns[i];
        if (t->positions[i] == NO_POSITION)
            continue;
        if (find_cell(&t->row, column, t->positions[i] + 1) != NO_POSITION)
            return FAIL(error, TEXSIM_ERROR_INPUT, "the header has column %s twice; remove one",
                        column->name);
        if (column->holds_separators)
            t->unquoted_position = t->positions[i];
    }
    warn_of_unused(t);
    return true;
}

static bool refuse(table *t, const candidate *nearest, texsim_error *error)
{
    header_fit fit = nearest->fit;
    if (nearest->text && !try_separator(t, nearest->text, &fit, error))
        return false;
    const char *advice = t->format->header_advice ? t->format->header_advice : "";
    text_list missing = {0};
    for (size_t i = 0; i < t->format->column_count; i++)
        if (t->format->columns[i].required && (!nearest->text || t->positions[i] == NO_POSITION))
            text_list_add(&missing, t->format->columns[i].name);
    if (nearest->text) {
        t->line = fit.line;
        texsim_fail(error, TEXSIM_ERROR_INPUT, "the header lacks %s; add or rename %s%s",
                    missing.text, fit.missing == 1 ? "that column" : "those columns", advice);
    } else {
        t->line = 0;
        texsim_fail(error, TEXSIM_ERROR_INPUT, "%s; start it with a header that has %s%s",
                    t->lines.number ? "no line of the file names its columns as expected"
                                    : "the file is empty",
                    missing.text, advice);
    }
    return false;
}

static bool remember(candidate *nearest, const char *line, header_fit fit, texsim_error *error)
{
    if (!fit.matched || fit.matched < nearest->fit.matched)
        return true;
    free(nearest->text);
    *nearest = (candidate){fit, text_copy(line, error)};
    return nearest->text != NULL;
}

/* Stops at data, so that rows above a misplaced header are never dropped as titles. A comment is
 * the header only if no other line is: some tools write it so. */
static bool search(table *t, candidate *nearest, texsim_error *error)
{
    for (size_t titles = 0; t->lines.text && titles < MOST_TITLE_LINES;) {
        const char *comment = table_comment(t->lines.text);
        const char *line = comment ? comment : t->lines.text;
        header_fit fit;
        t->line = t->lines.number;
        if (!fit_line(t, line, &fit, error))
            return false;
        if (!comment && is_complete(fit))
            return adopt(t, line, fit, error) && lines_next(&t->lines, error);
        if (!comment && fit.is_data) {
            if (titles == 0 && is_complete(nearest->fit))
                return adopt(t, nearest->text, nearest->fit, error);
            break;
        }
        bool is_title = !comment && fit.separator;
        if (is_title && is_complete(nearest->fit))
            nearest->fit.matched = 0;
        if ((is_title || (titles == 0 && is_complete(fit))) && !remember(nearest, line, fit, error))
            return false;
        titles += is_title;
        if (!lines_next(&t->lines, error))
            return false;
    }
    candidate none = {0};
    return refuse(t, nearest->fit.missing ? nearest : &none, error);
}

bool table_find_header(table *t, texsim_error *error)
{
    candidate nearest = {0};
    bool found = search(t, &nearest, error);
    free(nearest.text);
    return found;
}

bool table_repeats_header(const table *t)
{
    size_t repeated = 0;
    /* From the last, which is more often a number and so differs at once. */
    for (size_t i = t->format->column_count; i-- > 0;) {
        if (!table_has(t, i))
            continue;
        if (!names_column(table_text(t, i), &t->format->columns[i]))
            return false;
        repeated++;
    }
    return repeated >= FEWEST_REPEATED_NAMES;
}
