/* How an option is described, by the shared table and by a game's descriptor. */
#ifndef ENGINE_OPTIONS_H
#define ENGINE_OPTIONS_H

#include "texsim/options.h"

typedef enum option_type {
    OPTION_NUMBER,
    OPTION_WHOLE,  /* below 2^31 */
    OPTION_CHOICE, /* held as its position among the option's choices */
    OPTION_BYTES,
    OPTION_DEVICE,
    OPTION_GAME /* a name of the registry */
} option_type;

typedef struct option_row {
    texsim_option option;
    option_type type;
    double min, max;
    const char *word; /* accepted beside numbers, and stands for `word_value` */
    double word_value;
    double initial; /* the default */
    size_t offset;  /* of its field in texsim_options; a game's own option has none */
} option_row;

typedef struct option_table {
    const option_row *rows;
    size_t count;
} option_table;

/* The options that have a field. Those of the games' descriptors follow them. */
extern const option_table field_options;

/* The value of an option that exists; of a choice, its position. */
double options_value(const texsim_options *options, const char *name);

#endif
