#include "tester/shrink.h"

#include <stdlib.h>

#include "formats/grid/grid.h"

/* A failure need not grow steadily with a number, so the first few values are each tried. */
enum { MAX_RUNS = 5000, MAX_SLOW_RUNS = 30, TRIED_ONE_BY_ONE = 16 };

struct shrinker {
    const struct bench *bench;
    struct queries *queries, candidate;
    struct trial *failure, trial;
    _Atomic uint64_t *run_count;
    int runs, slow_runs;
};

static bool has_patience(const struct shrinker *shrinker)
{
    return shrinker->runs < MAX_RUNS && shrinker->slow_runs < MAX_SLOW_RUNS;
}

static void swap(void *a, void *b, size_t size)
{
    for (char *x = a, *y = b; size-- > 0; x++, y++) {
        const char held = *x;
        *x = *y;
        *y = held;
    }
}

/* Takes the candidate in place of the queries, if it fails too. */
static bool still_fails(struct shrinker *shrinker)
{
    if (!has_patience(shrinker) ||
        !trial_set_queries(&shrinker->trial, shrinker->bench, &shrinker->candidate))
        return false;
    shrinker->runs++;
    ++*shrinker->run_count;
    if (trial_run(&shrinker->trial, shrinker->bench) != TRIAL_FAILED)
        return false;
    shrinker->slow_runs += shrinker->trial.run.ending == RUN_TOO_SLOW;
    swap(shrinker->failure, &shrinker->trial, sizeof shrinker->trial);
    swap(&shrinker->queries->values, &shrinker->candidate.values,
         sizeof shrinker->candidate.values);
    return true;
}

/* Makes the candidate all the values but those from `start` to `end`. */
static void copy_without(struct shrinker *shrinker, size_t start, size_t end)
{
    shrinker->candidate.values.count = 0;
    for (size_t i = 0; i < shrinker->queries->values.count; i++)
        if (i < start || i >= end)
            ARRAY_PUSH(shrinker->candidate.values, shrinker->queries->values.items[i]);
}

static void drop_queries(struct shrinker *shrinker)
{
    const size_t width = shrinker->bench->width, *count = &shrinker->queries->values.count;
    for (size_t run = *count / width; run > 1;) {
        run = (LESSER(run, *count / width) + 1) / 2;
        for (size_t start = 0; start<*count && * count> run * width && has_patience(shrinker);) {
            copy_without(shrinker, start, start + run * width);
            start += still_fails(shrinker) ? 0 : run * width;
        }
    }
}

/*
 * Makes the candidate have the grid's value nearest below `value`, and returns that; or UINT64_MAX.
 */
static uint64_t propose(struct shrinker *shrinker, size_t index, uint64_t value)
{
    const struct grid *grid = shrinker->bench->task->settings.read.grid;
    copy_without(shrinker, 0, 0);
    uint64_t *values = shrinker->candidate.values.items;
    values[index] = value; /* NOLINT(*.NullDereference): there is a value at the index */
    return !grid || grid_fit(grid, values + index - index % grid->axis_count) ? values[index]
                                                                              : UINT64_MAX;
}

/*
 * Creeps and then gallops up from the lowest value to one that fails, and bisects what is between.
 */
static bool lower_value(struct shrinker *shrinker, size_t index)
{
    const uint64_t before = shrinker->queries->values.items[index],
                   lowest = propose(shrinker, index, 0);
    if (before & IS_WORD)
        return false;
    uint64_t untried = lowest == UINT64_MAX ? 0 : lowest, failing = before;
    for (const uint64_t start = untried; untried < failing && has_patience(shrinker);) {
        const uint64_t passed = untried - start;
        const uint64_t value =
            untried + LESSER(passed < TRIED_ONE_BY_ONE ? 0 : passed, (failing - untried) / 2);
        const uint64_t nearest = propose(shrinker, index, value);
        if (nearest >= untried && nearest <= value && still_fails(shrinker))
            failing = nearest;
        else
            untried = value + 1;
    }
    return failing < before;
}

bool shrink(const struct bench *bench, struct queries *queries, struct trial *failure,
            _Atomic uint64_t *run_count)
{
    struct shrinker shrinker = {
        bench, queries, {.words = queries->words}, failure, .run_count = run_count};
    for (bool is_smaller = true; is_smaller;) {
        drop_queries(&shrinker);
        is_smaller = false;
        for (size_t i = 0; i < queries->values.count && has_patience(&shrinker); i++)
            is_smaller |= lower_value(&shrinker, i);
        /* One number alone has been shrunk as far as it goes. */
        is_smaller &= queries->values.count > 1;
    }
    free(shrinker.candidate.values.items);
    trial_clear(&shrinker.trial);
    return has_patience(&shrinker);
}
