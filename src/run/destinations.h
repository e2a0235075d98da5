/* Where each planned file's results go, and which of them clash. */
#pragma once

#include "run/plan.h"

/* Sets one of the file's outputs, and perhaps its clash. Returns that in canonical spelling. */
const char *destination_name(struct plan *plan, struct planned_file *file, int role);

/* Names the outputs of the files from `first` on, and keeps all others away from those. */
void destinations_claim(struct plan *plan, size_t first);

/* True for an output whose names do not depend on which inputs there are, or that has parts. */
set_filter output_is_fixed;

/* The index of the file whose parts have that id, and may include the canonical path; or NULL. */
const uint64_t *destinations_find_family(const struct plan *plan, uint64_t id,
                                         const char *canonical);
