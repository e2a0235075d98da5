#include "tester/shrink.h"

#include <assert.h>

/* A failure need not grow steadily with a number, so the first few values are each tried. */
enum { MAX_RUNS = 5000, MAX_SLOW_SECONDS = 10, TRIED_ONE_BY_ONE = 16 };

struct shrinker {
    const struct harness *harness;
    struct queries *smallest; /* that is known to fail */
    struct trial *failure;    /* of those */
    struct queries candidate;
    struct trial trial;
    _Atomic uint64_t *run_count;
    int runs;
    double slow_seconds;
    double slow_run_seconds; /* of the last run that reached the limit */
};

static bool has_patience(const struct shrinker *shrinker)
{
    const double after_another = shrinker->slow_seconds + shrinker->slow_run_seconds;
    return shrinker->runs < MAX_RUNS && after_another <= MAX_SLOW_SECONDS;
}

static void count_time(struct shrinker *shrinker, const struct run *run)
{
    if (run_reached_limit(run))
        shrinker->slow_run_seconds = run->seconds;
    /* Close to an input that is too slow, the runs that pass take nearly as long. */
    if (run_reached_limit(run) || run_reached_limit(&shrinker->failure->run))
        shrinker->slow_seconds += run->seconds;
}

/* Sets `to` to the words of `from`, without those from `start` up to `end`. */
static void copy_without(struct queries *to, const struct queries *from, size_t start, size_t end)
{
    to->words.count = 0;
    for (size_t i = 0; i < from->words.count; i++)
        if (i < start || i >= end)
            ARRAY_PUSH(to->words, from->words.items[i]);
}

static void copy(struct queries *to, const struct queries *from)
{
    copy_without(to, from, 0, 0);
}

/* Takes the candidate for the smallest, if it fails in the same way. */
static bool still_fails(struct shrinker *shrinker)
{
    if (!has_patience(shrinker))
        return false;
    struct trial *trial = &shrinker->trial;
    if (!queries_write(&shrinker->candidate, shrinker->harness, &trial->input, &trial->error))
        return false;
    shrinker->runs++;
    atomic_fetch_add(shrinker->run_count, 1);
    const enum trial_verdict verdict = trial_run(trial, shrinker->harness);
    if (verdict == TRIAL_PASSED || verdict == TRIAL_FAILED)
        count_time(shrinker, &trial->run);
    if (verdict != TRIAL_FAILED || trial->run.termination != shrinker->failure->run.termination)
        return false;

    const struct trial spare = *shrinker->failure;
    *shrinker->failure = *trial;
    *trial = spare;
    copy(shrinker->smallest, &shrinker->candidate);
    return true;
}

/* Tries to do without each run of `size` words in turn. At least one query stays. */
static void drop_runs(struct shrinker *shrinker, size_t size)
{
    const struct queries *smallest = shrinker->smallest;
    size_t start = 0;
    while (start < smallest->words.count && size < smallest->words.count &&
           has_patience(shrinker)) {
        copy_without(&shrinker->candidate, smallest, start, start + size);
        if (!still_fails(shrinker))
            start += size;
    }
}

/* Drops halves, then quarters, and so on down to single queries. */
static void drop_queries(struct shrinker *shrinker)
{
    const size_t width = shrinker->harness->width;
    size_t length = shrinker->smallest->words.count / width;
    while (length > 1) {
        const size_t query_count = shrinker->smallest->words.count / width;
        length = (MIN(length, query_count) + 1) / 2;
        drop_runs(shrinker, length * width);
    }
}

/* Gives the candidate's word the allowed value that is nearest below `*value`, and sets that. */
static bool propose(struct shrinker *shrinker, size_t index, uint64_t *value)
{
    copy(&shrinker->candidate, shrinker->smallest);
    assert(index < shrinker->candidate.words.count);
    struct word *word = &shrinker->candidate.words.items[index];
    word->value = *value;
    if (!queries_fit(&shrinker->candidate, shrinker->harness, index))
        return false;
    *value = word->value;
    return true;
}

/* Creeps and then gallops up from the lowest value to one that fails, and bisects the gap. */
static bool lower_word(struct shrinker *shrinker, size_t index)
{
    const struct word word = shrinker->smallest->words.items[index];
    if (word.is_fixed)
        return false;
    uint64_t lowest = 0;
    if (!propose(shrinker, index, &lowest))
        lowest = 0;

    uint64_t untried = lowest;
    uint64_t failing = word.value;
    while (untried < failing && has_patience(shrinker)) {
        const uint64_t passed = untried - lowest;
        const uint64_t stride = passed < TRIED_ONE_BY_ONE ? 0 : passed;
        const uint64_t aim = untried + MIN(stride, (failing - untried) / 2);
        uint64_t nearest = aim;
        const bool is_new =
            propose(shrinker, index, &nearest) && nearest >= untried && nearest <= aim;
        if (is_new && still_fails(shrinker))
            failing = nearest;
        else
            untried = aim + 1;
    }
    return failing < word.value;
}

/* True if any has become lower. */
static bool lower_words(struct shrinker *shrinker)
{
    bool is_lower = false;
    for (size_t i = 0; i < shrinker->smallest->words.count && has_patience(shrinker); i++)
        if (lower_word(shrinker, i))
            is_lower = true;
    return is_lower;
}

bool shrink(const struct harness *harness, struct queries *queries, struct trial *failure,
            _Atomic uint64_t *run_count)
{
    struct shrinker shrinker = {
        .harness = harness, .smallest = queries, .failure = failure, .run_count = run_count};
    if (run_reached_limit(&failure->run))
        shrinker.slow_run_seconds = failure->run.seconds;
    for (;;) {
        drop_queries(&shrinker);
        const bool is_lower = lower_words(&shrinker);
        /* One number alone has been shrunk as far as it goes. */
        if (!is_lower || queries->words.count == 1)
            break;
    }
    queries_clear(&shrinker.candidate);
    trial_clear(&shrinker.trial);
    return has_patience(&shrinker);
}
