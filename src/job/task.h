/* One task, checked. */
#pragma once

#include "base/part.h"
#include "io/grid/grid.h"
#include "job/node.h"
#include "job/settings.h"

/* The placeholders in the path of an output, beside STEM, DIR_NAME and PART. */
#define EXTENSION "{ext}"

enum output_role { OUTPUT_RESULT, OUTPUT_SCORES, OUTPUT_FAILURE_NOTE, OUTPUT_ROLES };

/* Where the task itself names its input's columns, so that they can be checked at once. */
struct named_columns {
    const char *origin;            /* for a message; NULL if it names none */
    const struct node *key, *line; /* to blame. The second is optional. */
};

struct task {
    struct position position;
    uint64_t fingerprint; /* of the settings that shape a result */

    const struct grid *grid; /* in place of inputs; or NULL */

    /* Paths as the user gave them. Of the outputs, only the result is always there. */
    const struct node *inputs;
    size_t input_count;
    struct nodes questions;
    const struct node *roster; /* or NULL */
    const struct node *outputs[OUTPUT_ROLES];

    bool groups_by_path;         /* scores_by names the input's stem or folder */
    bool may_share_table;        /* its inputs have one table of scores, if there can be several */
    bool extension_picks_format; /* no key says which format the result has */
    bool has_dialect;            /* a key says which */
    double time_limit;           /* in seconds, or 0 */
    struct settings settings;
    struct named_columns named_columns;
    ARRAY(const char *) warnings; /* about settings that do less than they seem to */
};

/* The first placeholder in `path` that an input's name fills, or NULL. */
const char *find_input_placeholder(const char *path);

/* Gives the result that format, with all that follows from it. */
void files_take_format(struct file_settings *files, const struct settings *settings,
                       const struct format *format);
/* The dialect of CSV that an output with that name has. */
int task_dialect_of(const struct task *task, const char *path);
