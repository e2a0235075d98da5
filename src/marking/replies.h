/* The sources for rows that reply to questions, which have all the arguments. */
#pragma once

#include "marking/bank.h"
#include "marking/roster.h"
#include "pipeline/source.h"

/* A row to each reply; and a row to each person, with a column to each question. */
extern const struct source reply_source, form_source;

/* One for each row of a batch that either has read. */
const struct question *questions_of_batch(const struct query_batch *batch);

/* The same for who has sent it. That is NULL with no roster, and for someone who is not on it. */
const struct roster_row *const *senders_of_batch(const struct query_batch *batch);
