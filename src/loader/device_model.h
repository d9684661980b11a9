/* The discrete-event device: it says when each load ends, from a texsim_device's figures alone. */
#ifndef LOADER_DEVICE_MODEL_H
#define LOADER_DEVICE_MODEL_H

#include "loader/loader.h"

typedef struct device_model device_model;

/* The arguments must outlive the model. Nothing after this allocates. */
device_model *device_model_create(const texsim_scene *scene, const texsim_device *device,
                                  texsim_error *error);
void device_model_free(device_model *m);

/* As their namesakes in loader.h. */
void device_model_request(device_model *m, form_id form, double urgency, double now);
void device_model_set_urgency(device_model *m, form_id form, double urgency);
void device_model_cancel(device_model *m, form_id form);
void device_model_dispatch(device_model *m, double now);
load_progress device_model_progress(const device_model *m, form_id form, double now);
uint32_t device_model_loads_ahead(const device_model *m, form_id form);

/* Runs on to the next load that ends by `now`; false if there is none. Call it until then before
 * making the requests of `now`, or they could start before they were made. */
bool device_model_next(device_model *m, double now, load_progress *completion);

#endif
