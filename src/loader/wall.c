/* Real time, from libuv's monotonic clock. */
#include "loader/wall.h"

#include <uv.h>

double wall_seconds(void)
{
    return (double)uv_hrtime() * 1e-9;
}
