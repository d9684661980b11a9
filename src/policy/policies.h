/* The built-in policies. */
#ifndef POLICY_POLICIES_H
#define POLICY_POLICIES_H

#include "texsim/policy.h"

extern const texsim_policy elden_ring_policy;
extern const texsim_policy sunset_overdrive_policy;
extern const texsim_policy forza_horizon_policy;

#endif
