/* Reading, checking and showing the options of a replay. */
#include "engine/options.h"

#include "base/array.h"
#include "base/error.h"
#include "base/number.h"
#include "base/text.h"
#include "loader/device.h"
#include "scene/game.h"
#include "texsim/text.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(texsim_clock) == sizeof(int32_t), "choices are stored as 32-bit numbers");

/* NULL past the last. */
static const option_row *row_at(size_t index)
{
    if (index < field_options.count)
        return &field_options.rows[index];
    index -= field_options.count;
    for (const game_descriptor *const *game = game_registry; *game; game++) {
        const option_table *own = (*game)->options;
        if (own && index < own->count)
            return &own->rows[index];
        index -= own ? own->count : 0;
    }
    return NULL;
}

size_t texsim_option_count(void)
{
    size_t count = field_options.count;
    while (row_at(count))
        count++;
    return count;
}

const texsim_option *texsim_option_at(size_t index)
{
    const option_row *row = row_at(index);
    return row ? &row->option : NULL;
}

uint32_t texsim_option_find(const char *name)
{
    for (uint32_t index = 0; name && row_at(index); index++) {
        const char *known = row_at(index)->option.name;
        size_t i = 0;
        while (known[i] && known[i] == (name[i] == '_' ? '-' : name[i]))
            i++;
        if (!known[i] && !name[i])
            return index;
    }
    return TEXSIM_NONE;
}

static bool is_numeric(const option_row *row)
{
    return row->type != OPTION_DEVICE && row->type != OPTION_GAME;
}

/* A numeric option is handled as a double, which holds each of their values. */
static double load_value(const texsim_options *options, size_t index)
{
    if (index >= field_options.count)
        return options->game_values[index - field_options.count];
    const option_row *row = row_at(index);
    const char *field = (const char *)options + row->offset;
    union {
        double real;
        uint64_t bytes;
        int32_t whole;
    } value;
    bool is_wide = row->type == OPTION_NUMBER || row->type == OPTION_BYTES;
    memcpy(&value, field, is_wide ? sizeof value.real : sizeof value.whole);
    if (!is_wide)
        return value.whole;
    return row->type == OPTION_BYTES ? (double)value.bytes : value.real;
}

static void store_value(texsim_options *options, size_t index, double value)
{
    assert(index < field_options.count + COUNT_OF(options->game_values));
    assert(index < 8 * sizeof options->given);
    const option_row *row = row_at(index);
    char *field = (char *)options + row->offset;
    if (index >= field_options.count)
        options->game_values[index - field_options.count] = value;
    else if (row->type == OPTION_NUMBER)
        memcpy(field, &value, sizeof value);
    else if (row->type == OPTION_BYTES)
        memcpy(field, &(uint64_t){value > row->max ? TEXSIM_NO_BUDGET : (uint64_t)value},
               sizeof(uint64_t));
    else
        memcpy(field, &(int32_t){(int32_t)value}, sizeof(int32_t));
}

texsim_options texsim_options_default(void)
{
    texsim_options options = {.device = texsim_device_default()};
    for (size_t i = 0; row_at(i); i++)
        if (is_numeric(row_at(i)))
            store_value(&options, i, row_at(i)->initial);
    return options;
}

double options_value(const texsim_options *options, const char *name)
{
    uint32_t index = texsim_option_find(name);
    assert(index != TEXSIM_NONE);
    return load_value(options, index);
}

/* Copies out the choice of that number, and says whether there is one. */
static bool choice_at(const option_row *row, double number, texsim_option_value *choice)
{
    size_t size;
    const char *word = number >= 0 && number < TEXSIM_NONE
                           ? texsim_choice_at(row->option.value, (uint32_t)number, &size)
                           : NULL;
    if (word)
        snprintf(choice->text, sizeof choice->text, "%.*s", (int)size, word);
    return word != NULL;
}

static bool is_in_range(const option_row *row, double value)
{
    texsim_option_value choice;
    if (row->type == OPTION_CHOICE)
        return choice_at(row, value, &choice);
    return value >= row->min && value <= row->max &&
           (row->type != OPTION_WHOLE || value == floor(value));
}

static bool parse_value(const option_row *row, const char *text, double *value)
{
    if (row->word && text_equal_folded(text, row->word)) {
        *value = row->word_value;
        return true;
    }
    if (row->type == OPTION_CHOICE) {
        texsim_option_value choice;
        for (int position = 0; choice_at(row, position, &choice); position++) {
            *value = position;
            if (text_equal_folded(text, choice.text))
                return true;
        }
        return false;
    }
    if (row->type == OPTION_BYTES) {
        uint64_t bytes = 0;
        bool ok = number_parse_bytes(text, &bytes);
        *value = (double)bytes;
        return ok && is_in_range(row, *value);
    }
    return number_parse(text, value) && is_in_range(row, *value);
}

static bool refuse_value(const option_row *row, const char *text, texsim_error *error)
{
    char valid[128];
    if (row->type == OPTION_CHOICE)
        snprintf(valid, sizeof valid, "one of %s", row->option.value);
    else if (row->type == OPTION_BYTES && row->min > 0)
        snprintf(valid, sizeof valid, "a size from %s to %s", number_format_bytes(row->min).text,
                 number_format_bytes(row->max).text);
    else if (row->type == OPTION_BYTES)
        snprintf(valid, sizeof valid, "a size such as 512MiB or 2GB");
    else
        snprintf(valid, sizeof valid, "a %snumber from %s to %s",
                 row->type == OPTION_WHOLE ? "whole " : "", number_format(row->min).text,
                 number_format(row->max).text);
    return FAIL(error, TEXSIM_ERROR_USAGE, "--%s cannot be '%s'; give %s%s%s", row->option.name,
                text, valid, row->word ? ", or " : "", row->word ? row->word : "");
}

static bool refuse_name(const char *name, texsim_error *error)
{
    text_list known = {0};
    for (size_t i = 0; row_at(i); i++)
        text_list_add(&known, row_at(i)->option.name);
    text_list_add(&known, DEVICE_KEY_PREFIX "KEY");
    return FAIL(error, TEXSIM_ERROR_USAGE, "there is no option '%s'; the options are %s", name,
                known.text);
}

static bool set_game(texsim_options *options, const option_row *row, const char *name,
                     texsim_error *error)
{
    bool is_own = text_equal_folded(name, row->word);
    if (!is_own && !game_find(name)->policy) {
        text_list known = {0};
        for (const game_descriptor *const *game = game_registry; *game; game++)
            if ((*game)->packaging)
                text_list_add(&known, (*game)->name);
        return FAIL(error, TEXSIM_ERROR_USAGE, "--%s cannot be '%s'; give one of %s",
                    row->option.name, name, known.text);
    }
    snprintf(options->policy, sizeof options->policy, "%s", is_own ? "" : game_find(name)->name);
    return true;
}

bool texsim_options_set(texsim_options *options, const char *name, const char *value,
                        texsim_error *error)
{
    if (!name || !value)
        return FAIL(error, TEXSIM_ERROR_USAGE, "an option needs a name and a value");
    if (text_starts_with_folded(name, DEVICE_KEY_PREFIX))
        return texsim_device_set(&options->device, name + strlen(DEVICE_KEY_PREFIX), value, error);
    uint32_t index = texsim_option_find(name);
    if (index == TEXSIM_NONE)
        return refuse_name(name, error);
    const option_row *row = row_at(index);
    if (row->type == OPTION_DEVICE) {
        if (!texsim_device_load(&options->device, value, error))
            return false;
    } else if (row->type == OPTION_GAME) {
        if (!set_game(options, row, value, error))
            return false;
    } else {
        double number;
        if (!parse_value(row, value, &number))
            return refuse_value(row, value, error);
        store_value(options, index, number);
    }
    options->given |= UINT64_C(1) << index;
    return true;
}

texsim_option_value texsim_options_get(const texsim_options *options, size_t index)
{
    const option_row *row = row_at(index);
    texsim_option_value value = {.number = NAN};
    if (!row)
        return value;
    if (!is_numeric(row)) {
        const char *game = options->policy[0] ? options->policy : row->word;
        snprintf(value.text, sizeof value.text, "%s",
                 row->type == OPTION_GAME ? game : options->device.name);
        return value;
    }
    double number = load_value(options, index);
    if (row->word && number == row->word_value) {
        snprintf(value.text, sizeof value.text, "%s", row->word);
    } else if (row->type != OPTION_CHOICE || !choice_at(row, number, &value)) {
        value.number = number;
        snprintf(value.text, sizeof value.text, "%s", number_format(number).text);
    }
    return value;
}

bool texsim_options_check(const texsim_options *options, texsim_error *error)
{
    for (size_t i = 0; row_at(i); i++) {
        const option_row *row = row_at(i);
        if (row->type == OPTION_GAME && options->policy[0] &&
            !set_game(&(texsim_options){0}, row, options->policy, error))
            return false;
        if (!is_numeric(row))
            continue;
        double value = load_value(options, i);
        if (!(row->word && value == row->word_value) && !is_in_range(row, value))
            return refuse_value(row, number_format(value).text, error);
    }
    if (options->from > options->to)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--from %s is after --to %s; swap them",
                    number_format(options->from).text, number_format(options->to).text);
    return true;
}
