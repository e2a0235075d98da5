/* Making the files that one input's result is cut into. */
#pragma once

#include "base/memory.h"
#include "store/family.h"
#include "store/overwrite.h"

/* The parts of one input, which wait to be committed together. All zeros is none. */
struct parts {
    ARRAY(struct part *) list;
    size_t synced_count; /* of the first, which no longer have a descriptor */
};

/* Sets the part count of `all`, and its version, to what its stamp and the parts now say. */
void parts_look(const struct family *family, struct state *all);

/* The replacement of the next part, or NULL. The others are finished, and `all` is locked. */
struct replacement *parts_open_next(struct parts *parts, const struct family *family,
                                    const struct state *all, const struct audience *audience,
                                    struct error *error);

bool parts_sync(struct parts *parts, struct error *error);

/* They are all synced. Fails if any may not be renamed. */
bool parts_check(const struct parts *parts, const struct family *family, const struct state *all,
                 const struct overwrite_policy *policy, struct error *error);

/* Sets the part count and the version of `all`. */
bool parts_rename(struct parts *parts, const struct family *family, struct state *all,
                  const struct overwrite_policy *policy, struct error *error);

/* Once they are renamed: where the one with that index is. */
const char *parts_path(const struct parts *parts, size_t index);

/* Removes those of an earlier, longer result, and warns of any that stay. */
void parts_remove_leftovers(const struct family *family, const struct state *all,
                            const struct overwrite_policy *policy);

/* Drops those that were not renamed. */
void parts_clear(struct parts *parts);
