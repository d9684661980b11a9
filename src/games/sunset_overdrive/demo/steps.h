/* The two ways in which the demo's city is written. */
#ifndef GAMES_SUNSET_OVERDRIVE_DEMO_STEPS_H
#define GAMES_SUNSET_OVERDRIVE_DEMO_STEPS_H

#include "games/sunset_overdrive/demo/city.h"
#include "texsim/scene.h"

/* Where in the install a texture's halves went, by texsim_level. */
typedef texsim_form city_forms[2];

/* In the game's formats. Fills in `forms`. */
bool city_write_install(const char *directory, city_forms forms[CITY_TEXTURES],
                        const texsim_monitor *monitor, texsim_error *error);

/* Straight from the city's description, so that it can be held against an import of the install. */
bool city_fill_scene(texsim_scene *scene, city_forms forms[CITY_TEXTURES], texsim_error *error);

#endif
