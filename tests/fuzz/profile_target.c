/* A device profile, which must be within range if it is accepted. */
#include "loader/device.h"
#include "support/damage.h"

#include <stdlib.h>

FUZZ_TARGET(profile);

FUZZ_TARGET(profile)
{
    texsim_device device;
    if (!device_parse_profile(input, "fuzzed", &device, error))
        return false;
    if (!texsim_device_check(&device, error))
        abort();
    return true;
}
