#include <stdio.h>
#include <stdlib.h>

#include "../../support/unit.h"
#include "solver/draws/best_k.h"
#include "solver/draws/draws.h"
#include "solver/new21/fraction.h"
#include "solver/new21/new21.h"

enum { TOP = 9, ACE = TOP + 1, BUST, KINDS, ANSWERS = DRAWS_BEST_K, TOTALS = 4000 };

/* A game in the oracle's own terms. */
struct rules {
    unsigned long weights[KINDS], k, n, soft_k, decks;
    bool has_soft_k;
    int held; /* a kind of face, or -1 */
};

struct truth {
    mpq_t of[ANSWERS];
};

static void add_multiple(mpq_ptr sum, mpq_srcptr chance, unsigned long numerator,
                         unsigned long denominator)
{
    mpq_t term;
    mpq_init(term);
    mpq_set_ui(term, numerator, denominator);
    mpq_canonicalize(term);
    mpq_mul(term, term, chance);
    mpq_add(sum, sum, term);
    mpq_clear(term);
}

/* Ends the game here if the rules say so. */
static bool settles(const struct rules *rules, unsigned long hard, bool ace, bool must,
                    mpq_srcptr chance, struct truth *truth)
{
    const bool soft = ace && hard + 10 <= rules->n;
    const unsigned long total = soft ? hard + 10 : hard;
    if (!must && total < (soft && rules->has_soft_k ? rules->soft_k : rules->k))
        return false;
    add_multiple(truth->of[total <= rules->n ? DRAWS_PROBABILITY : DRAWS_BUST], chance, 1, 1);
    add_multiple(truth->of[DRAWS_EXACTLY], chance, total == rules->n, 1);
    add_multiple(truth->of[DRAWS_EXPECTED_TOTAL], chance, total, 1);
    add_multiple(truth->of[DRAWS_EXPECTED_SCORE], chance, total <= rules->n ? total : 0, 1);
    return true;
}

static unsigned long sum_of(const unsigned long *weights)
{
    unsigned long sum = 0;
    for (int i = 0; i < KINDS; i++)
        sum += weights[i];
    return sum;
}

static unsigned long value_of(int kind)
{
    return kind == ACE ? 1 : kind < 0 ? 0 : (unsigned long)kind;
}

/* The oracle for decks: every order of the cards, one by one. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void deal(const struct rules *rules, unsigned long *left, unsigned long hard, bool ace,
                 mpq_srcptr chance, struct truth *truth)
{
    const unsigned long size = sum_of(left);
    if (settles(rules, hard, ace, size == 0, chance, truth))
        return;
    add_multiple(truth->of[DRAWS_EXPECTED_DRAWS], chance, 1, 1);
    add_multiple(truth->of[DRAWS_BUST], chance, left[BUST], size);
    for (int kind = 0; kind < BUST; kind++) {
        if (left[kind] == 0)
            continue;
        mpq_t next;
        mpq_init(next);
        add_multiple(next, chance, left[kind]--, size);
        deal(rules, left, hard + value_of(kind), ace || kind == ACE, next, truth);
        left[kind]++;
        mpq_clear(next);
    }
}

/* The oracle for dice: each total passes its exact chance on. */
static void roll(const struct rules *rules, struct truth *truth)
{
    static mpq_t chances[TOTALS][2];
    const unsigned long all = sum_of(rules->weights), moving = all - rules->weights[0];
    for (int i = 0; i < 2 * TOTALS; i++)
        mpq_init(chances[i / 2][i % 2]);
    mpq_set_ui(chances[value_of(rules->held)][rules->held == ACE], 1, 1);
    for (unsigned long i = 0; i < 2UL * TOTALS; mpq_clear(chances[i / 2][i % 2]), i++) {
        mpq_srcptr chance = chances[i / 2][i % 2];
        if (mpq_sgn(chance) == 0 || settles(rules, i / 2, i % 2, false, chance, truth))
            continue;
        add_multiple(truth->of[DRAWS_EXPECTED_DRAWS], chance, all, moving);
        add_multiple(truth->of[DRAWS_BUST], chance, rules->weights[BUST], moving);
        for (int kind = 1; kind < BUST; kind++)
            add_multiple(chances[i / 2 + value_of(kind)][i % 2 || kind == ACE], chance,
                         rules->weights[kind], moving);
    }
}

static void play(const struct rules *rules, struct truth *truth)
{
    for (int i = 0; i < ANSWERS; i++)
        mpq_init(truth->of[i]);
    unsigned long left[KINDS];
    for (int kind = 0; kind < KINDS; kind++)
        left[kind] = rules->weights[kind] * rules->decks - (kind == rules->held);
    mpq_set_ui(truth->of[DRAWS_FRACTION], 1, 1);
    if (rules->decks > 0)
        deal(rules, left, value_of(rules->held), rules->held == ACE, truth->of[DRAWS_FRACTION],
             truth);
    else
        roll(rules, truth);
}

static void clear_truth(struct truth *truth)
{
    for (int i = 0; i < ANSWERS; i++)
        mpq_clear(truth->of[i]);
}

static struct rules random_rules(bool is_deck, unsigned long most_k)
{
    struct rules rules = {
        .k = random_between(0, most_k), .decks = is_deck ? random_between(1, 2) : 0, .held = -1};
    const unsigned long stride = random_between(0, 3) ? 1 : 3;
    rules.weights[stride * random_between(1, TOP / stride)] = 1;
    for (uint64_t more = random_between(0, 3); more > 0; more--)
        rules.weights[stride * random_between(0, TOP / stride)] +=
            is_deck ? 1 : random_between(1, 9);
    rules.weights[ACE] = random_between(0, 2) == 0 && most_k < 500;
    rules.weights[BUST] = random_between(0, 3) == 0;
    const unsigned long near_k = rules.k + random_between(0, 14);
    rules.n = rules.weights[ACE] || random_between(0, 7) ? MAX(near_k, 3) - 3 : DRAWS_NO_LIMIT;
    rules.has_soft_k = random_between(0, 1) == 0;
    rules.soft_k = rules.has_soft_k ? random_between(0, rules.k + 15) : 0;
    const int held = (int)random_between(0, ACE);
    rules.held = rules.weights[held] > 0 ? held : -1;
    return rules;
}

static struct draws_game game_of(const struct rules *rules, struct memo_view *memo)
{
    struct buffer die = {0};
    buffer_format(&die, "d{ace:%lu bust:%lu", rules->weights[ACE], rules->weights[BUST]);
    for (int face = 0; face <= TOP; face++)
        buffer_format(&die, " %d:%lu", face, rules->weights[face]);
    buffer_add_byte(&die, '}');
    char hand[16];
    snprintf(hand, sizeof hand, "%d", rules->held);
    struct error error;
    memo_view_next(memo);
    struct draws_game game = {.faces = faces_find(buffer_text(&die), memo, &error),
                              .k = rules->k,
                              .n = rules->n,
                              .has_soft_k = rules->has_soft_k,
                              .soft_k = rules->soft_k,
                              .decks = rules->decks,
                              .memo = memo};
    assert_true(game.faces && hand_read(text_of(rules->held == ACE ? "ace"
                                                : rules->held < 0  ? ""
                                                                   : hand),
                                        &game.hand, &error));
    buffer_clear(&die);
    return game;
}

static void check_bound(const struct draws_game *game, const struct truth *truth, int answer,
                        unsigned bits)
{
    const struct placed_distribution placed = distribution_find(game, bits);
    assert_true(placed.good_bits >= (int)bits);
    const struct floats number = floats_create(1, placed.distribution->limbs);
    distribution_get_answer(number, &placed, game->n, (enum draws_answer)answer);
    mpfr_t value;
    mpq_t error;
    mpfr_init(value);
    mpq_init(error);
    float_to_mpfr(value, number);
    mpfr_get_q(error, value);
    mpq_sub(error, error, truth->of[answer]);
    mpq_abs(error, error);
    mpq_mul_2exp(error, error, (unsigned)placed.good_bits);
    assert_true(mpq_cmp(error, truth->of[answer]) <= 0);
    mpq_clear(error);
    mpfr_clear(value);
    free(number.data);
}

/* Returns how many games were answered from a settled distribution. */
static int check_games(bool is_deck, unsigned long most_k, int rounds)
{
    struct memo_view views[] = {
        {0}, {.memo = memo_create(1 << 24)}, {.memo = memo_create(16 << 10)}};
    int settled = 0;
    for (int round = 0; round < rounds; round++) {
        const struct rules rules = random_rules(is_deck, most_k);
        const struct draws_game game = game_of(&rules, &views[round % 3]);
        const bool fixed = random_between(0, 1);
        const struct precision precision = {
            .places = (int)random_between(!fixed, round % 4 ? 18 : 100), .fixed = fixed};
        struct truth truth;
        struct value answers[ANSWERS];
        struct error error;
        play(&rules, &truth);
        assert_true(draws_solve(&(struct draws_query){.game = &game},
                                ((1U << ANSWERS) - 1) & ~(1U << DRAWS_FRACTION), precision,
                                UINT64_MAX, answers, &error));
        assert_true(draws_exact(truth.of[DRAWS_FRACTION], &game, DRAWS_PROBABILITY,
                                &(uint64_t){UINT64_MAX}, &error));
        assert_true(mpq_equal(truth.of[DRAWS_FRACTION], truth.of[DRAWS_PROBABILITY]));
        for (int i = 0; i < ANSWERS; i += 1 + (i + 1 == DRAWS_FRACTION)) {
            struct decimal expected;
            decimal_round_exact(&expected, truth.of[i], precision);
            assert_true(decimal_equal(&answers[i].real, &expected));
            check_bound(&game, &truth, i,
                        round % 2 ? QUICK_BITS : (unsigned)random_between(20, 300));
        }
        settled += distribution_find(&game, QUICK_BITS).further > 0;
        clear_truth(&truth);
    }
    for (int i = 0; i < 3; i++) {
        memo_view_clear(&views[i]);
        memo_destroy(views[i].memo);
    }
    return settled;
}

TEST(dice_are_rounded_rightly_and_keep_their_bounds)
{
    check_games(false, 30, 600);
    check_games(false, 300, 200);
    assert_true(check_games(false, 1500, 40) > 3);
}

TEST(decks_are_rounded_rightly_and_keep_their_bounds)
{
    check_games(true, 25, 600);
}

TEST(the_best_k_is_the_least_of_those_that_score_most)
{
    struct memo_view view = {0};
    mpq_t highest;
    mpq_init(highest);
    for (int round = 0; round < 200; round++) {
        struct rules rules = random_rules(round % 2, round % 4 ? 18 : 45);
        rules.n = rules.n == DRAWS_NO_LIMIT && rules.decks == 0 ? 20 : rules.n;
        const struct draws_game game = game_of(&rules, &view);
        uint64_t best, expected = 0;
        struct error error;
        if (!draws_best_k(&game, NULL, UINT64_MAX, &best, &error))
            FAIL("%s\n", error.message);
        for (rules.k = 0; rules.k <= MIN(rules.n, 75) + 3; rules.k++) {
            struct truth truth;
            play(&rules, &truth);
            if (rules.k == 0 || mpq_cmp(truth.of[DRAWS_EXPECTED_SCORE], highest) > 0) {
                mpq_set(highest, truth.of[DRAWS_EXPECTED_SCORE]);
                expected = rules.k;
            }
            clear_truth(&truth);
        }
        assert_int_equal(best, expected);
    }
    mpq_clear(highest);
    memo_view_clear(&view);
}

TEST(the_general_methods_agree_with_new21_on_a_fair_die_at_any_k)
{
    struct memo_view view = {.memo = memo_create(1 << 24)};
    for (int round = 0; round < 200; round++) {
        /* With hundreds of faces, totals go by windows; or with a 0 among them, in blocks. */
        const bool is_large = round % 25 == 1 || round % 40 == 0;
        const uint64_t m = is_large ? random_between(520, 900) : random_between(1, 30);
        const uint64_t k = is_large ? random_between(m, 30 * m) : random_of_any_size(62);
        const uint64_t n = k + random_between(0, m);
        const struct precision precision = {.places = round % 10 ? 15 : 100};
        const bool has_zero = round % 50 == 1;
        char die[16];
        snprintf(die, sizeof die, "d{%d..%d}", has_zero ? 0 : 1, (int)m);
        struct error error;
        const struct draws_game game = {
            .faces = faces_find(text_of(die), &view, &error), .k = k, .n = n, .memo = &view};
        struct value ours[ANSWERS], theirs[ANSWERS];
        assert_true(draws_solve(&(struct draws_query){.game = &game},
                                (1U << NEW21_REAL_ANSWERS) - 1, precision, UINT64_MAX, ours,
                                &error));
        new21_solve((struct new21_game){.n = n, .k = k, .max_pts = m}, ~0U, precision, &view,
                    theirs);
        for (int i = 0; i < NEW21_REAL_ANSWERS; i++)
            if (i != DRAWS_EXPECTED_DRAWS || !has_zero)
                assert_true(decimal_equal(&ours[i].real, &theirs[i].real));
    }
    memo_view_clear(&view);
    memo_destroy(view.memo);
}

RUN_TESTS(cmocka_unit_test(dice_are_rounded_rightly_and_keep_their_bounds),
          cmocka_unit_test(decks_are_rounded_rightly_and_keep_their_bounds),
          cmocka_unit_test(the_best_k_is_the_least_of_those_that_score_most),
          cmocka_unit_test(the_general_methods_agree_with_new21_on_a_fair_die_at_any_k))
