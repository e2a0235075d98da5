/* What all the trials of a solution share. */
#pragma once

#include "binding/columns.h"
#include "io/judge/line.h"
#include "job/task.h"
#include "tester/supervisor.h"

struct harness {
    const struct task *task;
    char *const *command;
    struct memo *memo;
    struct run_limits limits;
    size_t width;           /* of a query, in words */
    struct columns columns; /* which those words are */
    struct line line;       /* that is wanted for each query */

    /* The same with no answer wanted, so that every word is read, and none is solved. */
    struct query_settings checking;
    struct puzzle_settings unasked;
    struct columns all_columns;
    bool has_all_columns; /* false if two columns claim a parameter that no answer uses */
    struct error mismatch;
};

/* The task reads and writes a judge's format. */
void harness_init(struct harness *harness, const struct task *task, char *const *command,
                  uint64_t memory_limit, struct memo *memo);
void harness_clear(struct harness *harness);

/* Is given each query of an input in turn. False stops the reading, and sets the error. */
typedef bool query_taker(void *context, struct cells words, struct error *error);

/* Reads an input in the task's layout. An error has its line. */
bool harness_read_queries(const struct harness *harness, struct text input, query_taker *take,
                          void *context, struct error *error);

/* Sets the row's values from its cells. The query was started with the columns' binding. */
bool harness_answer(const struct columns *columns, struct query *query, struct result_row *row,
                    struct error *error);

/* Tries the words of query after query. */
struct query_checker {
    const struct harness *harness;
    struct memo_view memo; /* of none, since nothing is solved */
    struct query query;
    struct result_row row;
};

void query_checker_init(struct query_checker *checker, const struct harness *harness);
void query_checker_clear(struct query_checker *checker);

/* Fails unless each word is fit for its parameter, even one that no wanted answer uses. */
bool query_checker_check(struct query_checker *checker, struct cells words, struct error *error);
