/* The pass that run and solve make: each task in turn, and its files as they are listed. */
#pragma once

#include "run/pass.h"

void pass_run_once(struct pass *pass);
