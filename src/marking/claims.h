/* The columns that hold claimed answers. */
#pragma once

#include "binding/matcher.h"

struct claim {
    int column; /* or NOT_FOUND */
    int answer;
    struct text name;
    size_t choice; /* of a batch result, which its path leads into */
};

struct claims {
    ARRAY(struct claim) list;
    int asks; /* the column of a question that is marked with no file of questions; or NOT_FOUND */
};

/* Reserves their columns, and gives the result its verdicts. */
void claims_match(const struct settings *settings, struct matcher *matcher);

const struct claims *claims_of(const struct columns *columns);

/* True if the row has no such column, or lacks the member that the task names by a path. */
bool row_lacks_member(const struct result_row *row, const struct columns *columns, int column);
