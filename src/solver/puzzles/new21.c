/* The descriptor of the New 21 Game, and its chart of final totals. */
#include "solver/new21/new21.h"
#include "solver/new21/fraction.h"
#include "solver/puzzle.h"
#include "solver/puzzles/chart.h"
#include "solver/puzzles/questions.h"

enum { N, K, MAX_PTS };
enum { FRACTION = NEW21_REAL_ANSWERS };

static struct new21_game game_of(const struct query *query)
{
    return (struct new21_game){.n = query_whole(query, N),
                               .k = query_whole(query, K),
                               .max_pts = query_whole(query, MAX_PTS)};
}

static bool solve_fraction(const struct query *query, struct value *fraction,
                           struct refusal *refusal)
{
    const struct new21_game game = game_of(query);
    if (game.k > SLOW_FRACTION_K)
        query_announce_slow_work(query);
    if (!new21_fraction(value_make_fraction(fraction), game))
        return refuse(refusal, NOT_FOUND, "max_pts^k is past the fraction limit of 100,000 digits");
    return true;
}

static bool solve(const struct query *query, struct value *answers, struct refusal *refusal)
{
    if (query_wants(query, FRACTION) && !solve_fraction(query, &answers[FRACTION], refusal))
        return false;
    new21_solve(game_of(query), query->wanted, query->options.precision, query->options.memo,
                answers);
    return true;
}

static double chance_of_at_most(const void *context, uint64_t total)
{
    const struct query *query = context;
    const struct precision precision = {.places = 17, .fixed = true};
    struct value answers[NEW21_REAL_ANSWERS];
    struct new21_game game = game_of(query);
    game.n = total;
    new21_solve(game, BIT(NEW21_PROBABILITY), precision, query->options.memo, answers);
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
    struct chart chart = {
        .subject = "final total",
        .subjects = "the final totals",
        .chance_up_to = chance_of_at_most,
        .context = query,
        .shows_n = query_has(query, N),
        .n = game.n,
    };
    chart_include(&chart, game.k, game.k == 0 ? 0 : game.k + game.max_pts - 1);
    chart_draw(page, &chart);
}

static bool ask(const struct query *query, struct buffer *out, struct refusal *refusal)
{
    (void)refusal;
    const struct new21_game game = game_of(query);
    ask_about_fair_draws(out, game.n, game.k, game.max_pts,
                         (enum draws_answer)query->options.main_answer);
    return true;
}

static const struct parameter parameters[] = {
    [N] = {.name = "n",
           .summary = "the highest total that wins",
           .kind = &whole_argument,
           .most = MAX_ARGUMENT,
           .unused_by = BIT(NEW21_EXPECTED_DRAWS) | BIT(NEW21_EXPECTED_TOTAL)},
    [K] = {.name = "k",
           .summary = "the total at which drawing stops",
           .kind = &whole_argument,
           .most = MAX_ARGUMENT},
    [MAX_PTS] = {.name = "max_pts",
                 .aliases = {"max_points"},
                 .near_names = "w",
                 .summary = "the largest draw",
                 .kind = &whole_argument,
                 .least = 1,
                 .most = MAX_ARGUMENT},
};

static const struct answer answers[] = {
    [NEW21_PROBABILITY] = {.name = "probability",
                           .summary = "the chance of a final total of at most n",
                           .kind = &real_answer},
    [NEW21_BUST] = {.name = "bust",
                    .summary = "the chance of a final total above n",
                    .kind = &real_answer},
    [NEW21_EXACTLY] = {.name = "exactly",
                       .summary = "the chance of a final total of n",
                       .kind = &real_answer},
    [NEW21_EXPECTED_DRAWS] = {.name = "expected_draws",
                              .summary = "the mean number of draws",
                              .kind = &real_answer},
    [NEW21_EXPECTED_TOTAL] = {.name = "expected_total",
                              .summary = "the mean final total",
                              .kind = &real_answer},
    [FRACTION] = {.name = "fraction",
                  .summary = "the probability in lowest terms",
                  .kind = &fraction_answer,
                  .is_extra = true},
};

const struct puzzle new21_puzzle = {
    .name = "new21",
    .summary = "draw from 1..max_pts while the total is below k (LeetCode 837)",
    PUZZLE_TABLES(parameters, answers),
    .solve = solve,
    .explain = explain,
    .ask = ask,
};
