/* What map.png shows, which is also where the page's map opens. */
#ifndef REPORT_MAP_VIEW_H
#define REPORT_MAP_VIEW_H

#include "report/results.h"

typedef struct map_view {
    texsim_box area; /* the path and every instance that was wanted full, with a margin */
    uint32_t moment; /* within the worst pop-in; with none, when most is drawn full */
} map_view;

map_view map_view_of(const results *r);

#endif
