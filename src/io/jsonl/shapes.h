/* Where each service's batch result has its parts, as a tree of the steps that lead to them. */
#pragma once

#include "base/text.h"

enum role {
    ROLE_NONE,
    ROLE_ID,
    ROLE_CHOICE,     /* each is a reply of its own */
    ROLE_MESSAGE,    /* one of several in a reply */
    ROLE_OWN_ANSWER, /* which shows that the line is an ordinary reply */
    ROLE_TEXT,       /* of a reply, or of one block of it */
    ROLE_BLOCK_TYPE, /* which tells text from thinking */
    ROLE_THOUGHT,    /* true for a block of thinking */
    ROLE_ENDING,     /* why a reply has ended */
    ROLE_REFUSAL,    /* anything here is one */
    ROLE_OUTCOME,    /* of the request */
    ROLE_ERROR,      /* its message */
};

enum { NO_STEP = -1, ROOT_STEP = 0, MAX_STEPS = 80 };

/* The name of the step to any item of an array. */
#define ANY_ITEM TEXT("*")

struct shapes {
    struct step {
        struct text name;
        enum role role;
        int first_child, next_sibling;
    } steps[MAX_STEPS];
    int count;
};

void shapes_init(struct shapes *shapes);

/* NO_STEP, if that is `step`, or if no path goes on that way. */
int shapes_follow(const struct shapes *shapes, int step, struct text name);

/* These tell of the words at ROLE_ENDING, ROLE_OUTCOME and ROLE_BLOCK_TYPE. */
bool ending_is_cut_off(struct text word);
bool ending_is_refusal(struct text word);
bool outcome_is_failure(struct text word);
bool block_type_is_text(struct text word);
