/* The descriptor of the New 21 Game, and its chart of final totals. */
#include "core/new21/new21.h"

#include <inttypes.h>

#include "puzzles/puzzle.h"

enum { N, K, MAX_PTS };
enum { FRACTION = NEW21_REAL_ANSWERS };
enum { SLOW_FRACTION_K = 2000 };

static struct new21_game game_of(const struct query *query)
{
    return (struct new21_game){query->wholes[N], query->wholes[K], query->wholes[MAX_PTS]};
}

static bool solve(const struct query *query, struct value *answers, struct refusal *refusal)
{
    const struct new21_game game = game_of(query);
    if (query_wants(query, FRACTION) && game.k > SLOW_FRACTION_K)
        query->announce_slow_row(query->context);
    if (query_wants(query, FRACTION) &&
        !new21_fraction(value_make_fraction(&answers[FRACTION]), game))
        return refuse(refusal, NOT_FOUND, "max_pts^k is past the fraction limit of 100,000 digits");
    new21_solve(game, query->wanted, query->precision, query->memo, answers);
    return true;
}

static double chance_of_at_most(struct new21_game game, uint64_t total, struct memo_view *memo)
{
    struct value answers[NEW21_REAL_ANSWERS];
    game.n = total;
    new21_solve(game, ANSWER_BIT(NEW21_PROBABILITY), (struct precision){17, true}, memo, answers);
    mpq_t exact;
    mpq_init(exact);
    decimal_to_rational(exact, &answers[NEW21_PROBABILITY].real);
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

static const struct parameter parameters[] = {
    [N] = {"n",
           {0},
           "the highest total that wins",
           0,
           MAX_ARGUMENT,
           .unused_by = ANSWER_BIT(NEW21_EXPECTED_DRAWS) | ANSWER_BIT(NEW21_EXPECTED_TOTAL),
           .always_has_field = true},
    [K] = {"k", {0}, "the total at which drawing stops", 0, MAX_ARGUMENT},
    [MAX_PTS] = {"max_pts", {"max_points"}, "the largest draw", 1, MAX_ARGUMENT},
};

static const struct answer answers[] = {
    [NEW21_PROBABILITY] = {"probability", "the chance of a final total of at most n", &real_kind},
    [NEW21_BUST] = {"bust", "the chance of a final total above n", &real_kind},
    [NEW21_EXACTLY] = {"exactly", "the chance of a final total of n", &real_kind},
    [NEW21_EXPECTED_DRAWS] = {"expected_draws", "the mean number of draws", &real_kind},
    [NEW21_EXPECTED_TOTAL] = {"expected_total", "the mean final total", &real_kind},
    [FRACTION] = {"fraction", "the probability in lowest terms", &fraction_kind},
};

const struct puzzle new21_puzzle = {
    "new21", "draw from 1..max_pts while the total is below k (LeetCode 837)",
    PUZZLE_TABLES(parameters, answers), solve, explain};
