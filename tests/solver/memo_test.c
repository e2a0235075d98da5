#include <pthread.h>

#include "../support/unit.h"
#include "solver/memo.h"

enum { LIMIT = 20000, TABLE_SIZE = 1000 };

static const char owner[] = "test", other_owner[] = "other";

static const struct memo_table *keep(struct memo_view *view, uint64_t number, uint64_t reach,
                                     size_t size)
{
    struct memo_table *table = memo_table_create(
        (struct memo_key){.owner = owner, .bytes = BYTES_OF(number)}, reach, size);
    table->contents[0] = (unsigned char)number;
    return memo_keep(view, table);
}

static const struct memo_table *find(struct memo_view *view, uint64_t number, uint64_t reach)
{
    return memo_find(view, (struct memo_key){.owner = owner, .bytes = BYTES_OF(number)}, reach);
}

TEST(a_table_serves_other_views_as_far_as_it_reaches)
{
    struct memo *memo = memo_create(LIMIT);
    struct memo_view first = {.memo = memo}, second = {.memo = memo};
    const struct memo_table *table = keep(&first, 7, 100, TABLE_SIZE);
    assert_ptr_equal(find(&second, 7, 100), table);
    assert_ptr_equal(find(&second, 7, 101), table);
    assert_null(
        memo_find(&second, (struct memo_key){.owner = other_owner, .bytes = table->key.bytes}, 1));
    assert_int_equal(second.hits, 1);
    assert_int_equal(second.misses, 2);

    const struct memo_table *longer = keep(&first, 7, 200, TABLE_SIZE);
    assert_int_equal(table->reach, 100); /* the second view still holds it */
    assert_ptr_equal(find(&second, 7, 150), longer);
    assert_int_equal(table->reach, 100); /* until their queries end */
    memo_view_next(&first);
    memo_view_next(&second);
    assert_in_range(memo_used(memo), TABLE_SIZE, 2 * TABLE_SIZE - 1);
    memo_view_clear(&first);
    memo_view_clear(&second);
    memo_destroy(memo);
}

TEST(the_oldest_tables_make_way_and_an_oversized_one_stays_private)
{
    struct memo_view view = {.memo = memo_create(LIMIT)};
    for (uint64_t number = 0; number < 100; number++) {
        keep(&view, number, 1, TABLE_SIZE);
        memo_view_clear(&view);
    }
    assert_int_equal(*keep(&view, 100, 1, LIMIT)->contents, 100);
    assert_null(find(&view, 100, 1));
    assert_null(find(&view, 70, 1));
    assert_non_null(find(&view, 90, 1));
    memo_view_clear(&view);
    memo_destroy(view.memo);
}

/* Returns NULL if it saw a wrong table, the limit passed, or no hit. */
static void *churn(void *memo)
{
    struct memo_view view = {.memo = memo};
    bool sound = true;
    for (uint64_t i = 0; i < 50000; i++) {
        const uint64_t number = i * i % 1009 % 150, reach = i % 7;
        const struct memo_table *table = find(&view, number, reach);
        if (!table || table->reach < reach)
            table = keep(&view, number, reach, 8 + number);
        sound &= *table->contents == number && memo_used(memo) <= LIMIT;
        memo_view_next(&view);
    }
    memo_view_clear(&view);
    return sound && view.hits > 0 ? memo : NULL;
}

TEST(threads_share_it_within_its_limit)
{
    struct memo *memo = memo_create(LIMIT);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, churn, memo), 0);
    for (int i = 0; i < 3; i++) {
        void *sound;
        pthread_join(threads[i], &sound);
        assert_non_null(sound);
    }
    memo_destroy(memo);
}

RUN_TESTS(cmocka_unit_test(a_table_serves_other_views_as_far_as_it_reaches),
          cmocka_unit_test(the_oldest_tables_make_way_and_an_oversized_one_stays_private),
          cmocka_unit_test(threads_share_it_within_its_limit))
