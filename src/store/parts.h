/* Making the files that one input's result is cut into. */
#pragma once

#include "base/memory.h"
#include "store/family.h"
#include "store/overwrite.h"

/* The parts of one input, which wait to be committed together. All zeros is none. */
struct parts {
    ARRAY(struct part *) list;
};

/* Sets the part count of `all`, and its version, to what its stamp and the parts now say. */
void parts_look(const struct family *family, struct state *all);

/* The replacement of the next part, or NULL. It needs the lock of `all`. */
struct replacement *parts_open_next(struct parts *parts, const struct family *family,
                                    const struct state *all, const struct audience *audience,
                                    struct error *error);

/* They are all synced. Fails if any may not be committed. */
bool parts_check(const struct parts *parts, const struct family *family, const struct state *all,
                 const struct overwrite_policy *policy, struct error *error);

/* Sets the part count and the version of `all`. */
bool parts_commit(struct parts *parts, const struct family *family, struct state *all,
                  const struct overwrite_policy *policy, struct error *error);

/* After replacements_close(). */
void parts_clear(struct parts *parts);
