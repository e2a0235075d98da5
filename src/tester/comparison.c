#include "tester/comparison.h"

#include <assert.h>

#include "io/judge/words.h"
#include "marking/grader.h"

struct comparison {
    const struct answer_key *key;
    size_t next_real;
    const struct puzzle *puzzle;
    struct query query;
    struct value values[MAX_ANSWERS]; /* only reals, which own no memory */
    struct grader grader;
    struct memo_view memo;
};

/* The grader also takes what people write, such as 60% and 3/5. A judge does not. */
static bool is_spelled_as_decimal(struct text claim)
{
    for (size_t i = 0; i < claim.size; i++)
        if (!text_has(TEXT("0123456789.+-eE"), claim.bytes[i]))
            return false;
    return true;
}

/* The key keeps only a real's text and arguments, so its value is computed again. */
static bool accepts(struct comparison *comparison, const struct keyed_real *real, struct text claim)
{
    if (!is_spelled_as_decimal(claim))
        return false;
    struct query *query = &comparison->query;
    query_begin(query, comparison->puzzle, BIT(real->answer));
    for (int i = 0; i < comparison->puzzle->parameter_count; i++)
        query_set(query, i, real->arguments[i]);
    struct refusal refusal;
    const bool is_answered = query_answer(query, comparison->values, &refusal);
    assert(is_answered); /* as it was for the key */

    const struct value *truth = &comparison->values[real->answer];
    const struct number_style style = {.decimal_mark = '.'};
    return grader_grade(&comparison->grader, query, real->answer, truth, claim, style) ==
           VERDICT_OK;
}

/* The next real between those offsets of the key's text, or NULL. Earlier ones matched exactly. */
static const struct keyed_real *take_real(struct comparison *comparison, size_t start, size_t end)
{
    const struct answer_key *key = comparison->key;
    while (comparison->next_real < key->reals.count) {
        const struct keyed_real *real = &key->reals.items[comparison->next_real];
        if (real->start >= end)
            break;
        comparison->next_real++;
        if (real->start >= start)
            return real;
    }
    return NULL;
}

/*
 * Compares `found` with the word between those offsets of the key's text. Its reals need only be
 * near, but what surrounds them, as in "p=0.5,q=0.25", must be the same.
 */
static bool is_close(struct comparison *comparison, size_t start, size_t end, struct text found)
{
    const char *bytes = buffer_text(&comparison->key->text).bytes;
    const struct keyed_real *real = take_real(comparison, start, end);
    if (!real)
        return false;
    const struct text before = text_between(bytes + start, bytes + real->start);
    if (!text_take(&found, before))
        return false;
    for (const struct keyed_real *next = take_real(comparison, start, end); next;
         next = take_real(comparison, start, end)) {
        const struct text between = text_between(bytes + real->end, bytes + next->start);
        const char *claim_end = memmem(found.bytes, found.size, between.bytes, between.size);
        if (!claim_end || !accepts(comparison, real, text_between(found.bytes, claim_end)))
            return false;
        found = text_between(claim_end + between.size, found.bytes + found.size);
        real = next;
    }
    const struct text after = text_between(bytes + real->end, bytes + end);
    if (!text_take_end(&found, after))
        return false;
    return accepts(comparison, real, found);
}

static size_t count_shared_bytes(struct text a, struct text b)
{
    size_t count = 0;
    while (count < MIN(a.size, b.size) && a.bytes[count] == b.bytes[count])
        count++;
    return count;
}

static bool compare_words(struct comparison *comparison, struct text output,
                          struct difference *difference, struct error *error)
{
    size_t past_wanted = 0;
    size_t past_found = 0;
    for (size_t number = 1;; number++) {
        const struct text wanted = next_word(buffer_text(&comparison->key->text), &past_wanted);
        const struct text found = next_word(output, &past_found);
        if (wanted.size == 0 && found.size == 0)
            return true;
        const size_t start = past_wanted - wanted.size;
        if (text_equal(wanted, found) || is_close(comparison, start, past_wanted, found))
            continue;

        const size_t shared = count_shared_bytes(wanted, found);
        difference->wanted = start + shared;
        difference->found = past_found - found.size + shared;
        if (wanted.size == 0)
            return fail(error, "wrong answer: more follows the last word");
        return fail(error, "wrong answer: word %zu is %s, and should be %.*s", number,
                    found.size > 0 ? "wrong" : "missing", TEXT_FORMAT(text_clip(wanted, 120)));
    }
}

bool compare_with_key(const struct answer_key *key, struct text found,
                      const struct harness *harness, struct difference *difference,
                      struct error *error)
{
    const struct settings *settings = &harness->task->settings;
    struct comparison comparison = {
        .key = key, .puzzle = settings->queries.puzzle, .memo.memo = harness->memo};
    query_init(&comparison.query, settings_options(&settings->queries, &comparison.memo));
    grader_init(&comparison.grader, &settings->marking);
    const bool matches = compare_words(&comparison, found, difference, error);
    grader_clear(&comparison.grader);
    memo_view_clear(&comparison.memo);
    return matches;
}
