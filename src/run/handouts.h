/* Sheets may be out in the world, so a handout is not lost to a task that makes another. */
#pragma once

#include "base/error.h"

/* As the check_loss() of an overwrite_policy. */
bool handouts_check_loss(const char *path, const char *replacement, struct error *error);
