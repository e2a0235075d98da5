/* The state of one columns_match(). It keeps the first failure, and goes on. */
#pragma once

#include "binding/columns.h"
#include "job/settings.h"

struct matcher {
    const struct query_settings *settings;
    struct columns *columns;
    struct error *error;
    bool is_lenient;    /* a column that is missing is as good as empty */
    struct buffer lack; /* says what is missing, if the names are no header */
    bool failed;
    bool clashed; /* the failure is that two columns match equally well */
};

/* The column that matches best so far, and one that equals it. */
struct contest {
    int rank, winner, rival;
};

#define NO_CONTESTANTS ((struct contest){.winner = NOT_FOUND, .rival = NOT_FOUND})

/* A higher rank wins. One of 0 never does. */
void contest_enter(struct contest *contest, int column, int rank);

/* Notes that two columns match equally well. */
void matcher_clash(struct matcher *matcher, const char *format, ...) PRINTF_LIKE(2);

/* Returns the winner or NOT_FOUND, and notes a clash if it has a rival. */
int matcher_decide(struct matcher *matcher, struct contest contest, struct text prize);

/* The column that the user named, which must exist. Its exact spelling wins. */
int matcher_find_named(struct matcher *matcher, struct text name);

/* Notes that there is no column that the user named. */
void matcher_lacks(struct matcher *matcher, struct text name);
