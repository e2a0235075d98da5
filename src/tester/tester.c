#include "tester/tester.h"

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/processors.h"
#include "tester/cases.h"
#include "tester/combined_run.h"
#include "tester/shrink.h"

struct tester {
    const struct job *job;
    struct harness harness;
    struct meter *meter;
    size_t threads;

    pthread_mutex_t lock; /* guards the rest */
    struct cases cases;
    uint64_t cases_taken;
    struct combined_run combined;
    struct test_report report;
    struct test_case failed;
};

/* What one thread is trying. */
struct turn {
    uint64_t number; /* of the case, from 1 */
    struct test_case taken;
    struct trial trial;
};

/* With the lock held. The earliest case counts, so that the threads do not change the report. */
static void note_failure(struct tester *tester, enum trial_verdict verdict, struct turn *turn)
{
    struct test_report *report = &tester->report;
    if (report->verdict != TRIAL_PASSED && report->case_number < turn->number)
        return;
    trial_clear(&report->trial);
    queries_clear(&tester->failed.queries);
    report->verdict = verdict;
    report->case_number = turn->number;
    report->trial = turn->trial;
    tester->failed = turn->taken;
    *turn = (struct turn){0};
}

static void *work(void *context)
{
    struct tester *tester = context;
    struct turn turn = {0};
    pthread_mutex_lock(&tester->lock);
    while (tester->report.verdict == TRIAL_PASSED && tester->cases_taken < tester->cases.count) {
        cases_take(&tester->cases, tester->cases_taken, &turn.taken);
        tester->cases_taken++;
        turn.number = tester->cases_taken;
        pthread_mutex_unlock(&tester->lock);

        const enum trial_verdict verdict = case_run(&turn.taken, &tester->harness, &turn.trial);

        pthread_mutex_lock(&tester->lock);
        tester->meter->rows++;
        tester->meter->fraction_done = (double)tester->meter->rows / (double)tester->cases.count;
        if (verdict == TRIAL_PASSED)
            combined_run_offer(&tester->combined, &tester->harness, &turn.taken, &turn.trial);
        else
            note_failure(tester, verdict, &turn);
    }
    pthread_mutex_unlock(&tester->lock);
    trial_clear(&turn.trial);
    queries_clear(&turn.taken.queries);
    solver_end_thread();
    return NULL;
}

/* A helper that cannot be started only costs time. */
static void work_side_by_side(struct tester *tester, size_t threads)
{
    ARRAY(pthread_t) helpers = {0};
    for (uint64_t count = 1; count < MIN(threads, tester->cases.count); count++) {
        pthread_t helper;
        if (!thread_start(&helper, work, tester))
            break;
        ARRAY_PUSH(helpers, helper);
    }
    work(tester);
    FOR_EACH(helper, helpers)
        pthread_join(*helper, NULL);
    free(helpers.items);
}

static bool has_stalled(const struct test_report *report)
{
    return report->verdict == TRIAL_FAILED && report->trial.run.termination == RUN_STALLED;
}

/* A run may have waited for its neighbours. If one did, the rest go one at a time. */
static void try_each_case(struct tester *tester)
{
    struct test_report *report = &tester->report;
    work_side_by_side(tester, tester->threads);
    while (has_stalled(report)) {
        report->verdict = case_run(&tester->failed, &tester->harness, &report->trial);
        if (report->verdict != TRIAL_PASSED)
            return;
        combined_run_offer(&tester->combined, &tester->harness, &tester->failed, &report->trial);
        tester->cases_taken = report->case_number;
        tester->meter->rows = report->case_number;
        work_side_by_side(tester, 1);
    }
}

static void try_cases_together(struct tester *tester)
{
    const size_t count = tester->combined.cases.count;
    if (count < 2)
        return;
    struct test_report *report = &tester->report;
    report->is_of_last_run = true;
    tester->failed.file = NULL;
    combined_run_join(&tester->combined, &tester->failed.queries);
    /* Cases that were slow alone need longer together, but no more than they had between them. */
    const double needed = 2 * combined_run_seconds(&tester->combined);
    const double limits = floor(needed / tester->harness.limits.seconds) + 1;
    tester->harness.limits.seconds *= fmin(limits, (double)count);
    report->verdict = case_run(&tester->failed, &tester->harness, &report->trial);
    if (has_stalled(report))
        report->verdict = case_run(&tester->failed, &tester->harness, &report->trial);
}

struct tester *tester_open(struct runtime *runtime, const struct job *job, char *const *command,
                           uint64_t memory_limit)
{
    struct tester *tester = memory_zeroed(1, sizeof *tester);
    *tester = (struct tester){
        .job = job,
        .meter = &runtime->meter,
        .threads = runtime->threads,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .report = {.names = job->tasks->settings.files.read.names, .verdict = TRIAL_PASSED},
    };
    harness_init(&tester->harness, job->tasks, command, memory_limit, runtime->memo);
    return tester;
}

const struct test_report *tester_try_cases(struct tester *tester)
{
    struct test_report *report = &tester->report;
    const char *culprit;
    if (!cases_list(&tester->cases, tester->job, &tester->harness, &culprit,
                    &report->trial.error)) {
        report->verdict = TRIAL_UNANSWERABLE;
        report->file = string_duplicate(culprit);
        return report;
    }
    report->case_count = tester->cases.count;
    try_each_case(tester);
    if (report->verdict == TRIAL_PASSED)
        try_cases_together(tester);
    if (tester->failed.file)
        report->file = string_duplicate(tester->failed.file);
    return report;
}

void tester_shrink(struct tester *tester)
{
    struct test_report *report = &tester->report;
    assert(report->verdict == TRIAL_FAILED);
    if (case_can_shrink(&tester->failed, &tester->harness, &report->trial))
        report->is_smallest =
            shrink(&tester->harness, &tester->failed.queries, &report->trial, &tester->meter->rows);
    const bool has_several_queries = tester->failed.queries.words.count > tester->harness.width;
    report->blames_state = report->is_of_last_run && has_several_queries;
}

void tester_close(struct tester *tester)
{
    free(tester->report.file);
    trial_clear(&tester->report.trial);
    queries_clear(&tester->failed.queries);
    combined_run_clear(&tester->combined);
    cases_clear(&tester->cases);
    harness_clear(&tester->harness);
    free(tester);
}
