#include <stdlib.h>
#include <string.h>

#include "../../support/unit.h"
#include "solver/josephus/benevolent.h"
#include "solver/josephus/order.h"
#include "solver/josephus/sharing.h"

enum { MAX_SIMULATED = 300 };

static struct memo_view no_memo;

/* The oracle for small circles: order[t] is the seat that goes at turn t + 1. */
static void simulate(struct josephus_circle circle, uint64_t order[MAX_SIMULATED])
{
    uint64_t seats[MAX_SIMULATED];
    for (uint64_t i = 0; i < circle.players; i++)
        seats[i] = i + 1;
    for (uint64_t left = circle.players, at = 0; left > 0; left--) {
        at = (at + circle.interval - 1) % left;
        *order++ = seats[at];
        memmove(seats + at, seats + at + 1, (left - at - 1) * sizeof *seats);
    }
}

/* The oracle for large ones: count number turn * interval, traced back to the first lap. */
static uint64_t trace_back(struct josephus_circle circle, uint64_t turn)
{
    uint128 count = (uint128)turn * circle.interval;
    while (count > circle.players)
        count += (count - circle.players - 1) / (circle.interval - 1) - circle.players;
    return (uint64_t)count;
}

static struct josephus_circle small_circle(void)
{
    return (struct josephus_circle){.players = random_between(1, MAX_SIMULATED),
                                    .interval = random_of_any_size(random_between(0, 3) ? 6 : 63)};
}

static void close_view(struct memo_view *view)
{
    memo_view_clear(view);
    memo_destroy(view->memo);
}

TEST(small_circles_agree_with_simulation)
{
    struct memo_view view = {.memo = memo_create(1 << 20)};
    for (int round = 0; round < 500; round++) {
        const struct josephus_circle circle = small_circle();
        uint64_t order[MAX_SIMULATED] = {0};
        simulate(circle, order);
        assert_int_equal(josephus_survivor(circle, &view), order[circle.players - 1]);
        assert_int_equal(josephus_survivor(circle, &no_memo), order[circle.players - 1]);
        for (uint64_t turn = 1; turn <= circle.players; turn++) {
            assert_int_equal(josephus_removed(circle, turn), order[turn - 1]);
            assert_int_equal(josephus_removed_at(circle, order[turn - 1]), turn);
        }
    }
    close_view(&view);
}

TEST(large_circles_agree_with_tracing_the_count_with_any_memo)
{
    struct memo_view views[] = {
        {0}, {.memo = memo_create(1 << 24)}, {.memo = memo_create(8 << 10)}};
    for (int round = 0; round < 3000; round++) {
        const struct josephus_circle circle = {
            .players = round < 30 ? INT64_MAX : random_of_any_size(63),
            .interval = random_of_any_size(round % 50 ? 5 : 12) + 1};
        const uint64_t turn = random_between(1, circle.players);
        assert_int_equal(josephus_survivor(circle, &views[round % 3]),
                         trace_back(circle, circle.players));
        assert_int_equal(josephus_removed(circle, turn), trace_back(circle, turn));
        assert_int_equal(josephus_removed_at(circle, trace_back(circle, turn)), turn);
    }
    assert_true(views[1].hits > 500);
    for (int i = 0; i < 3; i++)
        close_view(&views[i]);
}

TEST(an_early_turn_is_cheap_in_the_largest_circle)
{
    const struct josephus_circle circle = {.players = INT64_MAX, .interval = INT64_MAX};
    assert_true(josephus_steps(circle, 1000) < 1000);
    /* The last seat goes, and then the count overshoots by 1, 2, 3, ... */
    assert_int_equal(josephus_removed(circle, 1), INT64_MAX);
    assert_int_equal(josephus_removed(circle, 1000), 999 * 1000 / 2);
}

TEST(the_estimate_is_near_the_formula)
{
    /* 1000 (1 + ln 10^15) is 35,539. */
    assert_in_range(
        josephus_steps((struct josephus_circle){.players = 1000000000000000000, .interval = 1000},
                       1000000000000000000),
        35000, 36000);
    assert_int_equal(
        josephus_steps((struct josephus_circle){.players = 500, .interval = 1000}, 500), 499);
    assert_int_equal(
        josephus_steps((struct josephus_circle){.players = INT64_MAX, .interval = 1}, INT64_MAX),
        0);
}

TEST(the_benevolent_game_agrees_with_paying_coin_by_coin)
{
    struct memo_view views[] = {{0}, {.memo = memo_create(1 << 20)}};
    for (int round = 0; round < 1000; round++) {
        const struct josephus_circle first = small_circle();
        struct josephus_circle circle = first;
        uint64_t order[MAX_SIMULATED] = {0}, coins = 0, rounds = 1;
        for (; simulate(circle, order), order[circle.players - 1] < circle.players; rounds++) {
            coins += circle.players - order[circle.players - 1];
            circle.players = order[circle.players - 1];
        }
        const struct benevolent_result ending =
            benevolent_play(first, &views[round % 2], NULL, NULL);
        assert_int_equal(ending.rounds, rounds);
        assert_int_equal(ending.finalists, circle.players);
        assert_int_equal(benevolent_payment(first.players, ending.finalists),
                         coins + 2 * circle.players);
    }
    close_view(&views[0]);
    close_view(&views[1]);
}

TEST(the_classic_finalists_are_where_the_survivors_lead)
{
    for (int round = 0; round < 1000; round++) {
        const uint64_t players = random_of_any_size(63);
        uint64_t left = players;
        for (uint64_t next;
             (next = trace_back((struct josephus_circle){.players = left, .interval = 2}, left)) <
             left;)
            left = next;
        assert_int_equal(benevolent_classic_finalists(players), left);
    }
}

TEST(long_walks_agree_with_tracing_the_count_in_every_number_of_digits)
{
    struct memo_view view = {.memo = memo_create(1 << 24)};
    for (int round = 0; round < 150; round++) {
        const struct josephus_circle circle = {.players =
                                                   round % 3 ? random_of_any_size(63) : INT64_MAX,
                                               .interval = 100 + random_of_any_size(15)};
        const uint64_t turn = circle.players - random_of_any_size(30) % circle.players;
        assert_int_equal(josephus_survivor(circle, &view), trace_back(circle, circle.players));
        assert_int_equal(josephus_removed(circle, turn), trace_back(circle, turn));
    }
    close_view(&view);
}

/* The oracle for orders: the seats in rows of this many, from which each is taken out in turn. */
enum { ROW = 1024 };

struct simulation {
    uint32_t *seats, *row_sizes;
    uint64_t left, interval, row, place;
};

static bool check_seats(void *context, uint32_t *seats, size_t count)
{
    struct simulation *game = context;
    for (size_t i = 0; i < count; i++) {
        game->place += (game->interval - 1) % game->left--;
        for (; game->place >= game->row_sizes[game->row];
             game->row = game->row_sizes[game->row + 1] == UINT32_MAX ? 0 : game->row + 1)
            game->place -= game->row_sizes[game->row];
        uint32_t *seat = &game->seats[game->row * ROW + game->place];
        if (seats[i] != *seat)
            FAIL("seat %u, not %u, with %ju left\n", seats[i], *seat, (uintmax_t)game->left);
        memmove(seat, seat + 1, (--game->row_sizes[game->row] - game->place) * sizeof *seat);
    }
    return true;
}

static void check_order(struct josephus_circle circle, bool portably)
{
    const size_t rows = (circle.players + ROW - 1) / ROW;
    struct simulation game = {.seats = calloc(circle.players, sizeof(uint32_t)),
                              .row_sizes = calloc(rows + 1, sizeof(uint32_t)),
                              .left = circle.players,
                              .interval = circle.interval};
    for (uint32_t seat = 0; seat < circle.players; seat++) {
        game.seats[seat] = seat;
        game.row_sizes[seat / ROW]++;
    }
    game.row_sizes[rows] = UINT32_MAX;
    (portably ? josephus_order_portably : josephus_order)(circle, check_seats, &game);
    assert_int_equal(game.left, 0);
    free(game.seats);
    free(game.row_sizes);
}

TEST(the_order_agrees_with_simulation_where_the_tree_changes_shape)
{
    static const uint64_t full_sizes[] = {2, 64, 512, 2048, 65536},
                          intervals[] = {1, 2, 3, 64, 129, 1000, 1000000007, INT64_MAX};
    for (size_t i = 0; i < 3 * COUNT_OF(full_sizes); i++)
        for (size_t j = 0; j < 2 * COUNT_OF(intervals); j++)
            check_order((struct josephus_circle){.players = full_sizes[i / 3] + i % 3 - 1,
                                                 .interval = intervals[j / 2]},
                        j % 2);
    check_order((struct josephus_circle){.players = 1 << 20, .interval = 3001}, false);
    check_order((struct josephus_circle){.players = (1 << 20) + 1, .interval = 3001}, false);
    check_order((struct josephus_circle){.players = (1 << 20) + 1, .interval = 7}, true);
    for (int round = 0; round < 300; round++)
        check_order((struct josephus_circle){.players = random_of_any_size(13),
                                             .interval = random_of_any_size(round % 4 ? 9 : 63)},
                    round % 3 == 0);
}

TEST(rows_over_one_circle_come_to_share_its_order)
{
    struct memo_view view = {.memo = memo_create(1 << 24)};
    const struct josephus_circle circle = {.players = 5000, .interval = 777};
    for (uint64_t turn = 1; turn <= circle.players; turn++) {
        const uint64_t seat = trace_back(circle, turn);
        assert_int_equal(josephus_share_removed(circle, turn, &view), seat);
        assert_int_equal(josephus_share_removed_at(circle, seat, &view), turn);
        memo_view_next(&view);
    }
    assert_true(view.hits > 7000);
    close_view(&view);
}

TEST(the_least_interval_is_the_first_that_simulation_finds_and_is_refused_alike_with_any_memo)
{
    struct memo_view view = {.memo = memo_create(1 << 20)};
    int refused = 0;
    for (int round = 0; round < 400; round++) {
        const uint64_t players = random_between(1, 40), seat = random_between(1, players),
                       max_steps = random_of_any_size(14);
        uint64_t order[MAX_SIMULATED] = {0}, expected = 0, alone, shared;
        while (order[players - 1] != seat)
            simulate((struct josephus_circle){.players = players, .interval = ++expected}, order);
        const bool found = josephus_least_interval(players, seat, max_steps, &no_memo, &alone);
        assert_int_equal(josephus_least_interval(players, seat, max_steps, &view, &shared), found);
        assert_int_equal(alone, shared);
        assert_true(found ? alone == expected
                          : alone <= expected && max_steps < expected * players);
        refused += !found;
    }
    assert_in_range(refused, 50, 350);
    close_view(&view);
}

RUN_TESTS(
    cmocka_unit_test(long_walks_agree_with_tracing_the_count_in_every_number_of_digits),
    cmocka_unit_test(the_order_agrees_with_simulation_where_the_tree_changes_shape),
    cmocka_unit_test(rows_over_one_circle_come_to_share_its_order),
    cmocka_unit_test(
        the_least_interval_is_the_first_that_simulation_finds_and_is_refused_alike_with_any_memo),
    cmocka_unit_test(small_circles_agree_with_simulation),
    cmocka_unit_test(large_circles_agree_with_tracing_the_count_with_any_memo),
    cmocka_unit_test(an_early_turn_is_cheap_in_the_largest_circle),
    cmocka_unit_test(the_estimate_is_near_the_formula),
    cmocka_unit_test(the_benevolent_game_agrees_with_paying_coin_by_coin),
    cmocka_unit_test(the_classic_finalists_are_where_the_survivors_lead))
