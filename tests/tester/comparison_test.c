#include "tester/comparison.h"

#include "../support/task.h"

/* `fault` is NULL for an output that should pass. */
static void check(const char *keys, const char *input, const char *output, const char *fault)
{
    struct job job;
    struct harness harness;
    harness_init(&harness, task_with(&job, keys), NULL, 0, NULL);
    struct buffer padded = {0};
    buffer_add_string(&padded, output);
    struct answer_key key = {0};
    struct error error;
    assert_true(answer_key_make(&key, &harness, text_of(input), &error));

    const bool passes =
        compare_with_key(&key, buffer_text(&padded), &harness, &(struct difference){0}, &error);
    assert_int_equal(passes, fault == NULL);
    if (fault && !strstr(error.message, fault))
        FAIL("'%s' gave: %s", output, error.message);
    buffer_clear(&padded);
    answer_key_clear(&key);
    harness_clear(&harness);
    job_clear(&job);
}

TEST(outputs_are_compared_word_by_word)
{
    const char *keys = "puzzle: josephus, format: judge";
    check(keys, "41 3\n7 3\n", " 31\r\n\n4", NULL);
    check(keys, "41 3\n7 3\n", "31 04", "word 2 is wrong, and should be 4");
    check(keys, "41 3\n7 3\n", "31", "word 2 is missing");
    check(keys, "41 3\n7 3\n", "31 4 0", "more follows");
}

TEST(a_real_need_only_be_near_and_what_surrounds_it_the_same)
{
    const char *keys = "puzzle: new21, format: judge, line: 'p={probability},q={bust}'";
    check(keys, "6 1 10\n", "p=6e-1,q=0.400001", NULL);
    check(keys, "6 1 10\n", "p=0.6,q=0.41", "word 1 is wrong");
    check(keys, "6 1 10\n", "p=60%,q=0.4", "word 1 is wrong");
    check(keys, "6 1 10\n", "P=0.6,q=0.4", "word 1 is wrong");
}

RUN_TESTS(cmocka_unit_test(outputs_are_compared_word_by_word),
          cmocka_unit_test(a_real_need_only_be_near_and_what_surrounds_it_the_same))
