/* The parts that an earlier, longer run of a split result has left behind. */
#pragma once

#include "store/family.h"
#include "store/overwrite.h"

/*
 * Removes those that a stamp vouches for. There are now `count` parts, and were `old_count`, if
 * that is known. Returns a warning that names the others, for the caller to free; or NULL.
 */
char *leftovers_remove(const struct family *family, uint64_t count, uint64_t old_count,
                       const struct overwrite_policy *policy);

/* Before any part is replaced: fails if the policy would not let one of those go. */
bool leftovers_check(const struct family *family, uint64_t count, uint64_t old_count,
                     const struct overwrite_policy *policy, struct error *error);
