/* Which of the names that a task gives to one thing is the one in this header. */
#pragma once

#include "binding/matcher.h"

/* The first that fits. If none does, it is the only one, or else one that lists them all. */
const struct column_name *choice_find(const struct columns *columns,
                                      const struct column_names *names);

/* The same, and notes a clash if another fits too. `prize` is what they are names of. */
const struct column_name *choice_make(struct matcher *matcher, const struct column_names *names,
                                      struct text prize);

/* These two give the text alone, which is `own_name` if the task gives no names. */
struct text choice_find_text(const struct columns *columns, const struct column_names *names,
                             struct text own_name);
struct text choice_make_text(struct matcher *matcher, const struct column_names *names,
                             struct text own_name);

/* The column that has the very text of a name, even if that has operators; or NOT_FOUND. */
int choice_find_namesake(const struct columns *columns, struct text typed);

/* Empty if there is none. */
struct text choice_find_lacking_operand(const struct columns *columns,
                                        const struct expression *expression);
