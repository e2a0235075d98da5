/* The descriptor of the New 21 Game, and its chart of final totals. */
#include "core/new21.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "puzzles/page.h"

enum { N, K, MAX_PTS };
enum { FRACTION = NEW21_REAL_ANSWERS };

static struct new21_game game_of(const struct query *query)
{
    return (struct new21_game){query->arguments[N], query->arguments[K], query->arguments[MAX_PTS]};
}

static bool solve_fraction(struct new21_game game, struct solution *solution)
{
    mpq_t probability;
    mpq_init(probability);
    const bool fits = new21_fraction(probability, game);
    if (fits) {
        solution->fraction.size = 0;
        char *text = buffer_reserve(&solution->fraction,
                                    2 * mpz_sizeinbase(mpq_denref(probability), 10) + 3);
        solution->fraction.size = strlen(mpq_get_str(text, 10, probability));
    } else {
        solution->refusal.parameter = NOT_FOUND;
        snprintf(solution->refusal.reason, sizeof solution->refusal.reason,
                 "max_pts^k is past the fraction limit of 100,000 digits");
    }
    mpq_clear(probability);
    return fits;
}

static bool solve(const struct query *query, struct solution *solution)
{
    const struct new21_game game = game_of(query);
    if (query->wanted & ANSWER_BIT(FRACTION) && !solve_fraction(game, solution))
        return false;
    new21_solve(game, query->wanted, query->precision, query->memo, solution->reals);
    return true;
}

static double chance_of_at_most(struct new21_game game, uint64_t total, struct memo_view *memo)
{
    struct decimal answers[NEW21_REAL_ANSWERS];
    game.n = total;
    new21_solve(game, ANSWER_BIT(NEW21_PROBABILITY), (struct precision){17, true}, memo, answers);
    mpq_t exact;
    mpq_init(exact);
    decimal_to_rational(exact, &answers[NEW21_PROBABILITY]);
    const double chance = mpq_get_d(exact);
    mpq_clear(exact);
    return chance;
}

static void explain(const struct query *query, struct page *page)
{
    const struct new21_game game = game_of(query);
    const uint64_t totals = game.k == 0 ? 1 : game.max_pts, highest = game.k + totals - 1;
    const uint64_t bucket = (totals - 1) / PAGE_ROWS + 1, rows = (totals - 1) / bucket + 1;

    double chances[PAGE_ROWS], below = 0, tallest = 0;
    for (uint64_t row = 0; row < rows; row++) {
        const uint64_t last = game.k + LESSER((row + 1) * bucket, totals) - 1;
        const double so_far = chance_of_at_most(game, last, query->memo);
        chances[row] = so_far - below;
        tallest = GREATER(tallest, chances[row]);
        below = so_far;
    }

    struct buffer *out = &page->text;
    const char *arrow = page->unicode ? "◀" : "<";
    if (bucket == 1)
        buffer_format(out, "\nThe chance of each final total:\n");
    else
        buffer_format(out, "\nThe chance of the final totals, in buckets of %" PRIu64 ":\n",
                      bucket);
    if (game.n < game.k)
        buffer_format(out, "  %s n is below every final total\n", arrow);

    const int width = page_number_width(highest, 1);
    const int bar_width = LESSER(40, PAGE_WIDTH - 20 - 2 * width);
    for (uint64_t row = 0; row < rows; row++) {
        const uint64_t first = game.k + row * bucket;
        const uint64_t last = first + LESSER(bucket - 1, highest - first);
        buffer_format(out, "  %*" PRIu64, width, first);
        if (bucket > 1)
            buffer_format(out, "..%-*" PRIu64, width, last);
        buffer_add_byte(out, ' ');
        page_bar(page, chances[row] / tallest, bar_width);
        buffer_format(out, " %6.2f%%", 100 * chances[row]);
        if (game.n >= first && game.n <= last)
            buffer_format(out, " %s n", arrow);
        buffer_add_byte(out, '\n');
    }
    if (game.n > highest)
        buffer_format(out, "  %s n is above every final total\n", arrow);
}

const struct puzzle new21_puzzle = {
    .name = "new21",
    .summary = "draw from 1..max_pts while the total is below k (LeetCode 837)",
    .parameters =
        {
            [N] = {"n", .summary = "the highest total that wins", .most = MAX_ARGUMENT},
            [K] = {"k", .summary = "the total at which drawing stops", .most = MAX_ARGUMENT},
            [MAX_PTS] = {"max_pts", {"max_points"}, "the largest draw", 1, MAX_ARGUMENT},
        },
    .answers =
        {
            [NEW21_PROBABILITY] = {"probability", "the chance of a final total of at most n",
                                   ANSWER_REAL},
            [NEW21_BUST] = {"bust", "the chance of a final total above n", ANSWER_REAL},
            [NEW21_EXACTLY] = {"exactly", "the chance of a final total of n", ANSWER_REAL},
            [NEW21_EXPECTED_DRAWS] = {"expected_draws", "the mean number of draws", ANSWER_REAL},
            [NEW21_EXPECTED_TOTAL] = {"expected_total", "the mean final total", ANSWER_REAL},
            [FRACTION] = {"fraction", "the probability in lowest terms", ANSWER_FRACTION,
                          NEW21_PROBABILITY},
        },
    .solve = solve,
    .explain = explain,
};
