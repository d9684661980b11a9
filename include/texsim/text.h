/* Text that a front end needs in the same form as the library. */
#ifndef TEXSIM_TEXT_H
#define TEXSIM_TEXT_H

#include "texsim/error.h"

TEXSIM_BEGIN

/* A list of choices is words with bars between them, as in a texsim_option's `value`:
 * "both|on-demand". NULL is an empty list. */

/* The choice at `index`, counted from 0, or NULL past the last. It points into `choices` and does
 * not end in a NUL: `*size` gets its length in bytes. `size` may be NULL. */
TEXSIM_API const char *texsim_choice_at(const char *choices, uint32_t index, size_t *size);

/* The index of the choice that is exactly `word`, or TEXSIM_NONE. */
TEXSIM_API uint32_t texsim_choice_find(const char *choices, const char *word);

/* A copy of `text` that is safe to print, whatever names are in it. Control characters other than
 * newlines, direction marks and bytes that are not UTF-8 are escaped; JSON keeps its meaning. NULL
 * counts as empty. Free the result with texsim_text_free. */
TEXSIM_API char *texsim_text_for_terminal(const char *text, texsim_error *error);

TEXSIM_END
#endif
