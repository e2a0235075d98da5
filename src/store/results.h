/*
 * The files that one input gives. They are locked together, current together and commit together.
 */
#pragma once

#include "io/stream/sink.h"
#include "store/parts.h"

struct result {
    const char *path;
    bool is_stream; /* a device, a pipe or a standard stream, which can only be written as it is */
    const struct family *family; /* if it has parts; the rest is then about the last */
    uint64_t member_of;          /* the id of its family, if it is one part of a grid; or 0 */
    struct state state;
    struct replacement whole, *replacement;
    int opened_stream;
    struct sink sink;
};

/* Begin with the policy. */
struct results {
    const struct overwrite_policy *policy;
    ARRAY(struct result) files;
    struct parts parts;
    bool has_stream;
};

#define FOR_EACH_FILE(file, results)                                                               \
    FOR_EACH(file, (results)->files)                                                               \
        if (!file->is_stream)

/* Fails if `path` cannot take a result, as when it is the input. */
bool results_add(struct results *results, const char *path, uint64_t member_of, bool files_only,
                 struct error *error);
/* As the first of the set, in place of one file. */
void results_add_parts(struct results *results, const struct family *family);
void results_clear(struct results *results);

bool results_are_current(struct results *results, struct recipe recipe);

/* Fails if any may not be written, as far as can be told now. A dry run also tries the folders. */
bool results_check_places(const struct results *results, bool is_dry_run, struct error *error);
/* If not `wait`, it may succeed with only `*busy` set. */
bool results_lock(struct results *results, bool wait, bool *busy, struct error *error);
bool results_are_locked(const struct results *results);
void results_unlock(struct results *results);

/* Fills the sinks of the results, which are open. */
typedef bool results_writer(void *context, struct results *results, struct error *error);

/* Needs the locks. Unless it fails, the new files then wait for a commit. */
bool results_write(struct results *results, results_writer *write, void *context,
                   struct error *error);
/* The descriptors of those files. */
size_t results_count_open(const struct results *results);
/* Drops whatever was not committed. */
void results_close(struct results *results);
/* Ends the part that the first sink is open on, and opens it on the next. */
bool results_next_part(struct results *results, struct error *error);

/* Notes that they are current. A failure costs only a rerun. */
bool results_stamp(const struct results *results, struct recipe recipe, struct error *error);
