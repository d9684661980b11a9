/* What a command is, and what it is given. */
#ifndef SIM_CLI_H
#define SIM_CLI_H

#include <texsim/options.h>

typedef enum cli_status {
    CLI_DONE = 0,
    CLI_MISSED = 1, /* a limit or check that the user set */
    CLI_FAILED = 2  /* the invocation's error says why, and main prints it */
} cli_status;

typedef struct cli_flag {
    const char *name;  /* without the dashes */
    const char *value; /* a placeholder such as "DIR"; NULL for a switch */
    const char *help;
    bool repeats;
    bool required;
} cli_flag;

typedef struct cli cli;

typedef struct cli_command {
    const char *name;     /* one or two words: "replay", "import trace" */
    const char *summary;  /* one line */
    const char *operands; /* as usage shows them: "SCENE TRACE" */
    size_t min_operands, max_operands;
    const cli_flag *flags;     /* ends with a zeroed one */
    bool takes_replay_options; /* all of texsim_option_at, into `options` */
    const char *example;
    cli_status (*run)(cli *invocation);
} cli_command;

typedef struct cli_argument {
    const cli_flag *flag;
    const char *value;
} cli_argument;

/* One invocation. Its strings are those of argv. */
struct cli {
    const cli_command *command;
    int argc;
    char **argv;
    const char **operands;
    size_t operand_count;
    cli_argument *arguments;
    size_t argument_count;
    texsim_options options; /* `threads` is set for every command, from --threads */
    const char *device;     /* --device as it was typed; NULL if it was not */
    const texsim_monitor *monitor;
    texsim_error *error;
};

bool cli_has(const cli *invocation, const char *flag);
/* NULL if the flag was not given. */
const char *cli_text(const cli *invocation, const char *flag);
/* The values of a flag that repeats; NULL past the last. */
const char *cli_text_at(const cli *invocation, const char *flag, size_t index);
size_t cli_count(const cli *invocation, const char *flag);

/* These leave the value alone if the flag was not given, and fail if it is not valid. */
bool cli_number(const cli *invocation, const char *flag, double *value);
/* For an option of which the library reads 0 as "not given". */
bool cli_positive(const cli *invocation, const char *flag, double *value);
bool cli_whole(const cli *invocation, const char *flag, uint32_t *value);
bool cli_point(const cli *invocation, const char *flag, texsim_vec3 *value); /* "X,Y,Z" */
/* The position of the value among the choices of the flag's placeholder, "a|b|c". */
bool cli_choice(const cli *invocation, const char *flag, int *choice);

/* Zeroed memory that the caller frees. */
void *cli_allocate(const cli *invocation, size_t count, size_t item_size);

/* One word, and the whole command line, quoted for the system's shell; the caller frees them. */
char *cli_quoted(const cli *invocation, const char *word);
char *cli_command_line(const cli *invocation);

/* Results go to standard output through these, which clear the progress line, escape control
 * characters other than newlines, and fail if the text cannot be written. */
bool cli_printf(const cli *invocation, const char *format, ...) TEXSIM_PRINTF(2, 3);
/* Prints and frees text from the library. NULL stands for the failure that the error describes. */
cli_status cli_print_result(const cli *invocation, char *text);

#endif
