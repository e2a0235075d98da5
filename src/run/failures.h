/* The failures that a daemon has met, so that it tells of each only once. */
#pragma once

#include "base/map.h"
#include "io/outcome.h"

/* The cause under which a failure is kept if trying again is no use. */
#define HOPELESS ""

/* All zeros is none. */
struct failures {
    struct map recent, older; /* since the last listing, and before it */
};

/* `version` is that of all that was read. */
void failures_add(struct failures *failures, const struct outcome *outcome, uint64_t version,
                  const char *cause);
bool failures_have(const struct failures *failures, const struct outcome *outcome, uint64_t version,
                   const char *cause);

/* A failure that a whole round did not meet again is over. */
void failures_end_round(struct failures *failures);
void failures_clear(struct failures *failures);
