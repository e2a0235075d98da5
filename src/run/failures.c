#include "run/failures.h"

#include <stdlib.h>

/* The caller frees it. */
static char *name_failure(const struct outcome *outcome, const char *cause)
{
    return string_format("%s\n%s\n%s", outcome->input ? outcome->input : "", outcome->output,
                         cause);
}

void failures_add(struct failures *failures, const struct outcome *outcome, uint64_t version,
                  const char *cause)
{
    char *name = name_failure(outcome, cause);
    map_put(&failures->recent, text_of(name), version);
    free(name);
}

bool failures_have(const struct failures *failures, const struct outcome *outcome, uint64_t version,
                   const char *cause)
{
    if (failures->recent.count == 0 && failures->older.count == 0)
        return false;
    char *name = name_failure(outcome, cause);
    const uint64_t *failed_version = map_find(&failures->recent, text_of(name));
    if (!failed_version)
        failed_version = map_find(&failures->older, text_of(name));
    free(name);
    return failed_version && *failed_version == version;
}

void failures_end_round(struct failures *failures)
{
    map_clear(&failures->older);
    *failures = (struct failures){.older = failures->recent};
}

void failures_clear(struct failures *failures)
{
    map_clear(&failures->recent);
    map_clear(&failures->older);
}
