#include "tester/combined_run.h"

#include <math.h>
#include <stdlib.h>

#include "base/unicode.h"

/* The very smallest cases tend to have one answer, and to leave no state behind. */
enum { MAX_CASES = 8, MAX_WITH_ONE_OUTPUT = 2, MAX_INPUT_SIZE = 4096 };

static bool have_same_lines(struct text a, struct text b)
{
    while (a.size > 0 || b.size > 0) {
        const struct text line_of_a = text_take_line(&a);
        const struct text line_of_b = text_take_line(&b);
        if (!text_equal(text_trim(line_of_a), text_trim(line_of_b)))
            return false;
    }
    return true;
}

/* False unless the file has one query, laid out as it will be among the others. */
static bool read_lone_query(struct queries *query, const struct harness *harness, struct text input)
{
    struct error error;
    if (!queries_read(query, harness, input, &error) || query->words.count != harness->width)
        return false;
    struct buffer rewritten = {0};
    bool is_alike = queries_write(query, harness, &rewritten, &error);
    if (is_alike)
        is_alike = have_same_lines(buffer_text(&rewritten), input);
    buffer_clear(&rewritten);
    return is_alike;
}

static bool is_smaller(struct text a, struct text b)
{
    if (a.size != b.size)
        return a.size < b.size;
    return memcmp(a.bytes, b.bytes, a.size) < 0;
}

static void clear_case(struct kept_case *kept)
{
    buffer_clear(&kept->input);
    queries_clear(&kept->query);
}

static void insert(struct combined_run *combined, struct kept_case newcomer)
{
    ARRAY_PUSH(combined->cases, newcomer);
    struct kept_case *cases = combined->cases.items;
    size_t place = combined->cases.count - 1;
    while (place > 0 &&
           is_smaller(buffer_text(&newcomer.input), buffer_text(&cases[place - 1].input))) {
        cases[place] = cases[place - 1];
        place--;
    }
    cases[place] = newcomer;
}

/* `kept` is how many of the first cases stay. */
static bool deserves_place(const struct combined_run *combined, size_t kept,
                           const struct kept_case *candidate)
{
    int with_its_output = 0;
    for (size_t i = 0; i < kept; i++) {
        const struct kept_case *smaller = &combined->cases.items[i];
        if (text_equal(buffer_text(&smaller->input), buffer_text(&candidate->input)))
            return false;
        if (smaller->output_hash == candidate->output_hash)
            with_its_output++;
    }
    return kept < MAX_CASES && with_its_output < MAX_WITH_ONE_OUTPUT;
}

static void thin_out(struct combined_run *combined)
{
    size_t kept = 0;
    FOR_EACH(candidate, combined->cases) {
        if (deserves_place(combined, kept, candidate)) {
            combined->cases.items[kept] = *candidate;
            kept++;
        } else {
            clear_case(candidate);
        }
    }
    combined->cases.count = kept;
}

void combined_run_offer(struct combined_run *combined, const struct harness *harness,
                        struct test_case *passed, const struct trial *trial)
{
    const struct text input = buffer_text(&trial->input);
    const bool has_runs_of_one_size = harness->task->settings.files.split > 0;
    if (has_runs_of_one_size || input.size > MAX_INPUT_SIZE)
        return;
    struct kept_case newcomer = {.output_hash = text_hash(buffer_text(&trial->wanted.text)),
                                 .seconds = fmax(trial->run.seconds, trial->run.worked),
                                 .query = passed->queries};
    passed->queries = (struct queries){0};
    if (passed->file && !read_lone_query(&newcomer.query, harness, input)) {
        clear_case(&newcomer);
        return;
    }
    buffer_add(&newcomer.input, input);
    insert(combined, newcomer);
    thin_out(combined);
}

/* The largest comes first, so that each query finds more left over than it overwrites. */
void combined_run_join(const struct combined_run *combined, struct queries *joined)
{
    joined->words.count = 0;
    for (size_t i = combined->cases.count; i > 0; i--)
        FOR_EACH(word, combined->cases.items[i - 1].query.words)
            ARRAY_PUSH(joined->words, *word);
}

double combined_run_seconds(const struct combined_run *combined)
{
    double seconds = 0;
    FOR_EACH(kept, combined->cases)
        seconds += kept->seconds;
    return seconds;
}

void combined_run_clear(struct combined_run *combined)
{
    FOR_EACH(kept, combined->cases)
        clear_case(kept);
    free(combined->cases.items);
}
