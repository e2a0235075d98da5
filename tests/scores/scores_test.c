#include "scores/ledger.h"

#include "../support/unit.h"

enum { GROUP_COUNT = 7 };

static struct text name_of(size_t group)
{
    return text_at("abcdefg", group + 1);
}

/* Also counts them in `wanted`. */
static struct ledger draw_ledger(struct counts wanted[GROUP_COUNT])
{
    struct ledger ledger = {0};
    for (uint64_t rows = random_between(0, 20); rows > 0; rows--) {
        const size_t index = random_between(0, GROUP_COUNT - 1);
        const uint64_t ok = random_of_any_size(40);
        struct counts *counts = ledger_enter(&ledger, name_of(index));
        counts->rows++;
        counts->ok += ok;
        wanted[index].rows++;
        wanted[index].ok += ok;
    }
    return ledger;
}

TEST(scores_add_up_the_same_whether_they_are_posted_or_packed)
{
    struct counts wanted[GROUP_COUNT] = {0};
    struct scores merged = {0}, unpacked = {0};
    for (int input = 0; input < 50; input++) {
        struct ledger ledger = draw_ledger(wanted);
        struct scores scores = {0};
        ledger_post(&ledger, &scores);
        struct buffer packed = {0};
        scores_pack(&scores, &packed);
        scores_add_packed(&unpacked, buffer_text(&packed), NULL);
        ledger_post(&ledger, &merged);
        ledger_clear(&ledger);
        buffer_clear(&packed);
        scores_clear(&scores);
    }
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        assert_memory_equal(&scores_find_group(&merged, name_of(i))->counts, &wanted[i],
                            sizeof wanted[i]);
        assert_memory_equal(&scores_find_group(&unpacked, name_of(i))->counts, &wanted[i],
                            sizeof wanted[i]);
    }
    scores_clear(&merged);
    scores_clear(&unpacked);
}

TEST(groups_keep_the_order_of_their_first_rows)
{
    struct scores first = {0};
    struct ledger later = {0};
    scores_find_group(&first, TEXT("\001"
                                   "b"));
    ledger_enter(&later, TEXT("\001"
                              "a"));
    ledger_enter(&later, TEXT("\001"
                              "b"));
    ledger_post(&later, &first);
    assert_int_equal(first.groups.count, 2);
    assert_string_equal(buffer_string(&first.groups.items[1].cells), "\001"
                                                                     "a");
    scores_clear(&first);
    ledger_clear(&later);
}

TEST(no_bytes_give_a_mark_for_a_question_that_is_not_there)
{
    struct bank bank;
    bank_init(&bank);
    for (int round = 0; round < 2000; round++) {
        char bytes[40];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)(random_of_any_size(8) - 1);
        struct scores scores = {0};
        scores_add_packed(&scores, text_at(bytes, sizeof bytes), &bank);
        FOR_EACH(group, scores.groups)
            assert_int_equal(group->marks.count, 0);
        scores_clear(&scores);
    }
    bank_clear(&bank);
}

/* No labels, and one group: its cells, four counts, its bits, and one mark of the question 1. */
TEST(a_mark_of_release_1_3_is_of_a_reply)
{
    static const char packed[] = {0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1};
    const struct bank bank = {.entries.count = 2};
    struct scores scores = {0};
    scores_add_packed(&scores, BYTES_OF(packed), &bank);
    assert_int_equal(scores.groups.count, 1);
    const struct mark wanted = {.question = 1, .ok = 1, .claims = 1, .kind = MARK_OF_REPLY};
    assert_memory_equal(scores.groups.items->marks.items, &wanted, sizeof wanted);
    scores_clear(&scores);
}

RUN_TESTS(cmocka_unit_test(a_mark_of_release_1_3_is_of_a_reply),
          cmocka_unit_test(scores_add_up_the_same_whether_they_are_posted_or_packed),
          cmocka_unit_test(groups_keep_the_order_of_their_first_rows),
          cmocka_unit_test(no_bytes_give_a_mark_for_a_question_that_is_not_there))
