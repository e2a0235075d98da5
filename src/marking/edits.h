/* Seeing that a reply's copy of a parameter is not what its question gave. */
#pragma once

#include "marking/join.h"
#include "pipeline/batch.h"

/* A reply that has found its question, and whose slot has the question's arguments. */
struct reply {
    const struct columns *columns;
    const struct join *join;
    const struct result_row *row;
    const struct slot *slot;
    const struct question *question;
};

/* A parameter for which it has another value, or NOT_FOUND. */
int edits_find(const struct reply *reply);
