/* One view of a job's files: which there are, and where their results go. */
#pragma once

#include "run/partial_scores.h"
#include "run/paths.h"
#include "run/questions.h"
#include "store/overwrite.h"

#define NO_FILE SIZE_MAX

struct planned_file {
    size_t task;
    const struct path_set *set; /* NULL for a grid or a table, as the input is */
    const char *input;
    const char *outputs[OUTPUT_ROLES];   /* NULL where it has none; a table has only its scores */
    const char *canonical[OUTPUT_ROLES]; /* the same, in canonical spelling */
    uint64_t result_id;                  /* follows from the result's path as the job spells it */
    const char *clash;                   /* why its results must not be written, or NULL */
    bool note_clashes;                   /* so that not even its failure note may be */
    size_t maker; /* the earlier file whose result is its input, or NO_FILE */

    /* How the input stood at the last look. */
    uint64_t input_version; /* 0 if it is not there */
    uint64_t size;
    bool was_regular;
    bool has_gone; /* its glob no longer matches it */

    /* For the caller. */
    bool pending;    /* it is yet to be made */
    bool has_failed; /* at the last try; see plan_note_failure() */
    struct partial_scores partial;
};

struct planned_task {
    struct questions questions; /* listed when its first file needs them */
    size_t table;               /* the file that has the scores of all its inputs, or NO_FILE */
    /* For the caller. */
    bool is_incomplete; /* some of its inputs could not be listed */
    bool lacks_inputs;  /* it fails for that */
};

struct plan {
    struct paths paths;
    struct planned_task *tasks;
    ARRAY(struct planned_file) files;
    struct map by_input;  /* from a task's number and an input, to an index of `files` */
    struct map by_output; /* from a canonical output to the same */
    struct map by_family; /* from the id and the folder of a split result to the same */
    struct map reserved;  /* more files that no result may replace, to the first task with need */
    ARRAY(size_t) failed; /* the files that have at some time */
    struct backups backups;
    bool foresees;      /* in a dry run: the results of pending files count as inputs too */
    const char *report; /* canonical, or NULL */
};

/* `report` may be NULL. */
void plan_init(struct plan *plan, const struct job *job, const char *report);
void plan_clear(struct plan *plan);

/* Keeps the results of that task and later ones off a path. Returns it in canonical spelling. */
const char *plan_reserve(struct plan *plan, size_t task, const char *path);

/* A string that lasts as long as the plan. */
#define PLAN_FORMAT(plan, ...) pool_adopt(&(plan)->paths.pool, string_format(__VA_ARGS__))
static inline bool plan_is_table(const struct plan *plan, size_t index)
{
    return plan->tasks[plan->files.items[index].task].table == index;
}

static inline enum output_role plan_main_output(const struct plan *plan, size_t index)
{
    return plan_is_table(plan, index) ? OUTPUT_SCORES : OUTPUT_RESULT;
}

/* True if no result of the task may go to that path, in canonical spelling, whatever is there. */
bool plan_needs(const struct plan *plan, size_t task, const char *canonical);
