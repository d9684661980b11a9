/* The options of a replay: their defaults, and the table that reads, checks and shows them. */
#include "texsim/options.h"

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "texsim/trace.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum field_type {
    FIELD_DOUBLE,
    FIELD_WHOLE,  /* an int or a uint32_t, below 2^31 */
    FIELD_CHOICE, /* an enum, in the order of the option's choices */
    FIELD_BYTES,
    FIELD_DEVICE
} field_type;

typedef struct option_row {
    texsim_option option;
    field_type type;
    size_t offset;
    double min, max;
    const char *word; /* accepted beside numbers, and stands for `word_value` */
    double word_value;
} option_row;

#define FIELD(kind, member) .type = (kind), .offset = offsetof(texsim_options, member)

_Static_assert(sizeof(texsim_clock) == sizeof(int32_t), "choices are stored as 32-bit numbers");

/* clang-format off */
static const option_row rows[] = {
    {{"fps", "N|trace", "frames a second, or one for each row of the trace", .modelled = true},
     FIELD(FIELD_DOUBLE, fps), 0.001, 100000, "trace", TEXSIM_FPS_TRACE},
    {{"fov", "DEGREES|trace", "vertical field of view, in place of the trace's", .modelled = true},
     FIELD(FIELD_DOUBLE, fov), 0.01, 179, "trace", 0},
    {{"from", "SECONDS", "where the measured window starts, in the trace's time", .modelled = true},
     FIELD(FIELD_DOUBLE, from), -1e12, 1e12, "start", -INFINITY},
    {{"to", "SECONDS", "where the measured window ends", .modelled = true},
     FIELD(FIELD_DOUBLE, to), -1e12, 1e12, "end", INFINITY},
    {{"activation", "range|all", "which instances are active", .modelled = true, .assumed = true},
     FIELD(FIELD_CHOICE, activation)},
    {{"border-scale", "X", "multiplies every switch distance", .modelled = true},
     FIELD(FIELD_DOUBLE, border_scale), 0, 1e6},
    {{"budget", "BYTES", "limit on resident and loading bytes, such as 512MiB", .modelled = true, .assumed = true},
     FIELD(FIELD_BYTES, budget), 0, 0x1p53, "none", (double)TEXSIM_NO_BUDGET},
    {{"linger", "SECONDS", "how long a form stays once it is not needed", .modelled = true, .assumed = true},
     FIELD(FIELD_DOUBLE, linger), 0, 1e12},
    {{"clock", "model|live", "a modelled device, or this machine in real time", .modelled = true},
     FIELD(FIELD_CHOICE, clock)},
    {{"speed", "X", "how much faster than real time the live clock runs", .modelled = true},
     FIELD(FIELD_DOUBLE, speed), 0.001, 1e6},
    {{"device", "NAME", "nvme, sata-ssd, hdd, instant, or a JSON profile", .modelled = true, .assumed = true},
     FIELD(FIELD_DEVICE, device)},
    {{"decode", "once|all|none", "really decode each file once, at every load, or never", .modelled = false},
     FIELD(FIELD_CHOICE, decode)},
    {{"selection", "event|scan", "wake levels when they could change, or step them all", .modelled = false},
     FIELD(FIELD_CHOICE, selection)},
    {{"threads", "N", "threads that read and decode", .modelled = false},
     FIELD(FIELD_WHOLE, threads), 1, LIMIT_THREADS, "cores", 0},

    {{"residency", "both|on-demand", "keep both forms as the game does, or load full ones when wanted", "elden-ring", .modelled = true},
     FIELD(FIELD_CHOICE, residency)},
    {{"start", "cold|warm", "start as after a load, or with the ramp over", "elden-ring", .modelled = true, .assumed = true},
     FIELD(FIELD_CHOICE, start)},
    {{"unswitched", "full|low", "the level of an instance without a border", "elden-ring", .modelled = true, .assumed = true},
     FIELD(FIELD_CHOICE, unswitched)},
    {{"pressure", "STEP", "the memory balancer's first step, 0 to 4", "elden-ring", .modelled = true},
     FIELD(FIELD_WHOLE, pressure), 0, TEXSIM_MAX_PRESSURE, "auto", TEXSIM_PRESSURE_AUTO},

    {{"screen-height", "PIXELS", "decides where the SD top mip is magnified", "sunset-overdrive", .modelled = true, .assumed = true},
     FIELD(FIELD_WHOLE, screen_height), 1, 100000},

    {{"tiles-per-frame", "N", "most clipmap tiles rebuilt in a frame", "forza-horizon", .modelled = true, .assumed = true},
     FIELD(FIELD_WHOLE, tiles_per_frame), 1, 1e9, "unlimited", 0},
    {{"modulate", "0|1|2", "sample the modulate map once a block, at each texel, or at block corners", "forza-horizon", .modelled = true, .assumed = true},
     FIELD(FIELD_CHOICE, modulate)},
    {{"diagonal-check", "on|off", "whether the BC1 encoder chooses its box's diagonal", "forza-horizon", .modelled = true, .assumed = true},
     FIELD(FIELD_CHOICE, diagonal_check)},
    {{"sharpness", "K", "of the height blend between layers, 0 to 0.99", "forza-horizon", .modelled = true, .assumed = true},
     FIELD(FIELD_DOUBLE, sharpness), 0, 0.99},
};
/* clang-format on */

_Static_assert(COUNT_OF(rows) <= 64, "texsim_options.given has a bit for each option");

texsim_options texsim_options_default(void)
{
    return (texsim_options){
        .fps = 60,
        .from = -INFINITY,
        .to = INFINITY,
        .border_scale = 1,
        .budget = TEXSIM_NO_BUDGET,
        .linger = 5,
        .speed = 1,
        .device = texsim_device_default(),
        .unswitched = TEXSIM_LOW,
        .pressure = TEXSIM_PRESSURE_AUTO,
        .screen_height = 1080,
        .modulate = TEXSIM_MODULATE_TEXEL,
    };
}

size_t texsim_option_count(void)
{
    return COUNT_OF(rows);
}

const texsim_option *texsim_option_at(size_t index)
{
    return &rows[index].option;
}

uint32_t texsim_option_find(const char *name)
{
    for (uint32_t index = 0; index < COUNT_OF(rows); index++) {
        const char *known = rows[index].option.name;
        size_t i = 0;
        while (known[i] && known[i] == (name[i] == '_' ? '-' : name[i]))
            i++;
        if (!known[i] && !name[i])
            return index;
    }
    return TEXSIM_NONE;
}

/* Every field but the device is handled as a double, which holds each of their values. */
static double load_field(const texsim_options *options, const option_row *row)
{
    const char *field = (const char *)options + row->offset;
    union {
        double real;
        uint64_t bytes;
        int32_t whole;
    } value;
    bool is_wide = row->type == FIELD_DOUBLE || row->type == FIELD_BYTES;
    memcpy(&value, field, is_wide ? sizeof value.real : sizeof value.whole);
    if (!is_wide)
        return value.whole;
    return row->type == FIELD_BYTES ? (double)value.bytes : value.real;
}

static void store_field(texsim_options *options, const option_row *row, double value)
{
    char *field = (char *)options + row->offset;
    if (row->type == FIELD_DOUBLE)
        memcpy(field, &value, sizeof value);
    else if (row->type == FIELD_BYTES)
        memcpy(field, &(uint64_t){value > row->max ? TEXSIM_NO_BUDGET : (uint64_t)value},
               sizeof(uint64_t));
    else
        memcpy(field, &(int32_t){(int32_t)value}, sizeof(int32_t));
}

/* Copies out the choice of that number, and says whether there is one. */
static bool choice_at(const option_row *row, double number, texsim_option_value *choice)
{
    const char *at = row->option.value;
    for (int position = 0; *at; position++) {
        size_t length = strcspn(at, "|");
        if (position == number) {
            snprintf(choice->text, sizeof choice->text, "%.*s", (int)length, at);
            return true;
        }
        at += length + (at[length] == '|');
    }
    return false;
}

static bool is_in_range(const option_row *row, double value)
{
    texsim_option_value choice;
    if (row->type == FIELD_CHOICE)
        return choice_at(row, value, &choice);
    return value >= row->min && value <= row->max &&
           (row->type != FIELD_WHOLE || value == floor(value));
}

static bool parse_value(const option_row *row, const char *text, double *value)
{
    if (row->word && text_equal_folded(text, row->word)) {
        *value = row->word_value;
        return true;
    }
    if (row->type == FIELD_CHOICE) {
        texsim_option_value choice;
        for (int position = 0; choice_at(row, position, &choice); position++) {
            *value = position;
            if (text_equal_folded(text, choice.text))
                return true;
        }
        return false;
    }
    if (row->type == FIELD_BYTES) {
        uint64_t bytes = 0;
        bool ok = number_parse_bytes(text, &bytes);
        *value = (double)bytes;
        return ok;
    }
    return number_parse(text, value) && is_in_range(row, *value);
}

static bool refuse_value(const option_row *row, const char *text, texsim_error *error)
{
    char valid[128];
    if (row->type == FIELD_CHOICE)
        snprintf(valid, sizeof valid, "one of %s", row->option.value);
    else if (row->type == FIELD_BYTES)
        snprintf(valid, sizeof valid, "a size such as 512MiB or 2GB");
    else
        snprintf(valid, sizeof valid, "a %snumber from %s to %s",
                 row->type == FIELD_WHOLE ? "whole " : "", number_format(row->min).text,
                 number_format(row->max).text);
    return FAIL(error, TEXSIM_ERROR_USAGE, "--%s cannot be '%s'; give %s%s%s", row->option.name,
                text, valid, row->word ? ", or " : "", row->word ? row->word : "");
}

static bool refuse_name(const char *name, texsim_error *error)
{
    char known[sizeof error->message] = "";
    for (size_t i = 0, used = 0; i < COUNT_OF(rows); i++, used = strlen(known))
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", rows[i].option.name);
    return FAIL(error, TEXSIM_ERROR_USAGE, "there is no option '%s'; the options are %s", name,
                known);
}

bool texsim_options_set(texsim_options *options, const char *name, const char *value,
                        texsim_error *error)
{
    uint32_t index = texsim_option_find(name);
    if (index == TEXSIM_NONE)
        return refuse_name(name, error);
    const option_row *row = &rows[index];
    if (row->type == FIELD_DEVICE) {
        if (!texsim_device_load(&options->device, value, error))
            return false;
    } else {
        double number;
        if (!parse_value(row, value, &number))
            return refuse_value(row, value, error);
        store_field(options, row, number);
    }
    options->given |= UINT64_C(1) << index;
    return true;
}

texsim_option_value texsim_options_get(const texsim_options *options, size_t index)
{
    const option_row *row = &rows[index];
    texsim_option_value value = {.number = NAN};
    if (row->type == FIELD_DEVICE) {
        snprintf(value.text, sizeof value.text, "%s", options->device.name);
        return value;
    }
    double number = load_field(options, row);
    if (row->word && number == row->word_value) {
        snprintf(value.text, sizeof value.text, "%s", row->word);
    } else if (row->type != FIELD_CHOICE || !choice_at(row, number, &value)) {
        value.number = number;
        snprintf(value.text, sizeof value.text, "%s", number_format(number).text);
    }
    return value;
}

bool texsim_options_check(const texsim_options *options, texsim_error *error)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const option_row *row = &rows[i];
        if (row->type == FIELD_DEVICE)
            continue;
        double value = load_field(options, row);
        if (!(row->word && value == row->word_value) && !is_in_range(row, value))
            return refuse_value(row, number_format(value).text, error);
    }
    if (options->from > options->to)
        return FAIL(error, TEXSIM_ERROR_USAGE, "--from %s is after --to %s; swap them",
                    number_format(options->from).text, number_format(options->to).text);
    return true;
}
