/* One job on libuv's pool, while the caller goes on. */
#ifndef IO_BACKGROUND_H
#define IO_BACKGROUND_H

#include "texsim/error.h"

typedef struct background background;
typedef bool background_job(void *context, texsim_error *error);

background *background_start(background_job *job, void *context, texsim_error *error);

/* Waits for the job, frees it and gives its result; NULL is no job. The caller runs one that the
 * pool has not started, so this may be called on the pool too. */
bool background_finish(background *work, texsim_error *error);

#endif
