#include "solver/puzzles/draws_charts.h"

#include <inttypes.h>

#include "solver/draws/best_k.h"
#include "solver/draws/draws.h"
#include "solver/draws/lengths.h"
#include "solver/puzzles/chart.h"
#include "solver/puzzles/draws_setting.h"

enum { SCORES_SHOWN = 7, SCORE_DIGITS = 6 };

/* A chart with long, thin ends leaves out less than so many games at each. */
#define UNSEEN_FRACTION 5e-5

static bool can_afford(uint64_t steps, uint64_t max_steps)
{
    return steps <= MIN(max_steps, MOST_STEPS);
}

static double chance_of_total_up_to(const void *placed, uint64_t total)
{
    struct float_room room;
    const struct distribution *distribution =
        ((const struct placed_distribution *)placed)->distribution;
    const struct floats chance = float_in(&room, distribution->limbs);
    distribution_get_answer(chance, placed, total, DRAWS_PROBABILITY);
    return float_to_double(chance);
}

/* Of the distribution's totals. */
struct index_range {
    int64_t first, last;
};

static double rough_chance_at(const struct placed_distribution *placed, int64_t index)
{
    return float_to_double(distribution_chance_at(placed, index));
}

static struct index_range trim_thin_ends(const struct placed_distribution *placed)
{
    const double unseen = UNSEEN_FRACTION * chance_of_total_up_to(placed, DRAWS_NO_LIMIT);
    struct index_range range = {.first = 0, .last = (int64_t)placed->distribution->count - 1};
    double below = rough_chance_at(placed, range.first);
    while (below < unseen && range.first < range.last) {
        range.first++;
        below += rough_chance_at(placed, range.first);
    }
    double above = rough_chance_at(placed, range.last);
    while (above < unseen && range.first < range.last) {
        range.last--;
        above += rough_chance_at(placed, range.last);
    }
    return range;
}

static void include_totals(struct chart *chart, const struct placed_distribution *placed,
                           struct index_range range)
{
    chart->value_count = 0;
    for (int64_t i = range.first; i <= range.last; i++)
        if (!float_is_zero(distribution_chance_at(placed, i)))
            chart_include(chart, distribution_total_at(placed, i),
                          distribution_total_at(placed, i));
}

/* max_draws adds many totals that hardly ever come. True if some are left out. */
static bool leave_out_rare_totals(struct chart *chart, const struct placed_distribution *placed)
{
    const uint64_t full_count = chart->value_count;
    include_totals(chart, placed, trim_thin_ends(placed));
    if (chart->value_count == full_count)
        return false;
    if (chart->values[0] > 0)
        chart->chance_before = chance_of_total_up_to(placed, chart->values[0] - 1);
    if (chart->n < chart->values[0] || chart->n > chart->highest)
        chart->shows_n = false;
    return true;
}

static void chart_totals(const struct draws_game *game, struct page *page)
{
    const struct placed_distribution placed = distribution_find(game, QUICK_BITS);
    struct chart chart = {
        .subject = "final total",
        .subjects = "the final totals",
        .chance_up_to = chance_of_total_up_to,
        .context = &placed,
        .shows_n = game->n != DRAWS_NO_LIMIT,
        .n = game->n,
    };
    const struct index_range all = {.first = 0, .last = (int64_t)placed.distribution->count - 1};
    include_totals(&chart, &placed, all);
    if (chart.value_count == 0)
        return;
    bool has_more = false;
    if (game->has_max_draws && chart.value_count > MAX_BARS)
        has_more = leave_out_rare_totals(&chart, &placed);
    chart_draw(page, &chart);
    if (has_more)
        buffer_add_string(&page->text, "  Any other total comes in under one game of 10,000.\n");
    if (game->faces->has_bust) {
        buffer_add_string(&page->text, "  The other ");
        page_percentage(page, float_to_double(distribution_part(placed.distribution, PART_LOST)),
                        false);
        buffer_add_string(&page->text, " of games are lost to a bust face.\n");
    }
}

struct game_with_joint {
    const struct joint *joint;
    const struct draws_game *game;
};

static double chance_of_draws_up_to(const void *context, uint64_t draws)
{
    const struct game_with_joint *played = context;
    struct float_room room;
    const struct floats beyond = float_in(&room, played->joint->limbs);
    lengths_get_tail(beyond, played->joint, played->game, draws);
    return 1 - float_to_double(beyond);
}

/* The least number of draws that over so many games do not pass, or else INT64_MAX. */
static uint64_t find_draws_for(const struct game_with_joint *played, double fraction)
{
    uint64_t draws = 0;
    COUNT_DOWN(bit, 63) {
        const uint64_t step = UINT64_C(1) << bit;
        if (chance_of_draws_up_to(played, draws + step - 1) <= fraction)
            draws += step;
    }
    return draws;
}

static void chart_draws(const struct draws_game *game, struct page *page)
{
    const struct game_with_joint played = {.joint = joint_find(game, QUICK_BITS), .game = game};
    struct chart chart = {
        .subject = "number of draws",
        .subjects = "the numbers of draws",
        .chance_up_to = chance_of_draws_up_to,
        .context = &played,
    };
    const uint64_t least = find_draws_for(&played, UNSEEN_FRACTION);
    const uint64_t most = find_draws_for(&played, 1 - UNSEEN_FRACTION);
    if (most == INT64_MAX)
        return;
    chart_include(&chart, least, most);
    if (least > 0)
        chart.chance_before = chance_of_draws_up_to(&played, least - 1);
    chart_draw(page, &chart);

    uint64_t greatest;
    const bool has_more = !lengths_find_greatest(played.joint, game, &greatest) || greatest > most;
    if (has_more || chart.chance_before > 0)
        buffer_add_string(&page->text, "  Any other number comes in under one game of 10,000.\n");
}

static void chart_duel(const struct draws_query *query, struct page *page)
{
    static const char *const names[DUEL_OUTCOMES] = {"win", "tie", "lose"};
    struct estimator estimator = {.query = query, .bits = QUICK_BITS};
    buffer_add_string(&page->text, "\nThe outcome against the rival:\n");
    for (int i = 0; i < DUEL_OUTCOMES; i++) {
        struct float_room room;
        const enum draws_answer answer = (enum draws_answer)(DRAWS_WIN + i);
        const double chance = float_to_double(estimator_find(&estimator, answer, &room).number);
        buffer_format(&page->text, "  %-4s ", names[i]);
        page_bar(page, chance, PAGE_BAR_WIDTH);
        buffer_add_byte(&page->text, ' ');
        page_percentage(page, chance, true);
        buffer_add_byte(&page->text, '\n');
    }
    estimator_clear(&estimator);
}

/* False if it is past a limit. */
static bool find_score(const struct draws_game *game, struct precision precision, uint64_t *steps,
                       struct value *score)
{
    const struct draws_query query = {.game = game};
    const unsigned wanted = BIT(DRAWS_EXPECTED_SCORE);
    struct value answers[DRAWS_EXPECTED_SCORE + 1];
    struct error error;
    if (!draws_spend(steps, draws_steps(&query, wanted, precision), &error) ||
        !draws_solve(&query, wanted, precision, *steps, answers, &error))
        return false;
    *score = answers[DRAWS_EXPECTED_SCORE];
    return true;
}

static void add_score(struct page *page, const struct value *score, struct precision precision)
{
    char *out = buffer_reserve(&page->text, DECIMAL_MAX_SIZE);
    buffer_end_at(&page->text, decimal_write(out, &score->real, precision, '.'));
}

static void chart_scores(struct draws_game game, uint64_t steps, struct page *page)
{
    struct error error;
    uint64_t best;
    if (!draws_best_k(&game, NULL, steps, &best, &error))
        return;
    /* Every k up to the hand's total means standing at once, and scores the same. */
    const bool stands_at_once = best <= game.hand.total;
    best = MAX(best, game.hand.total);
    const uint64_t centred = EXCESS(best, SCORES_SHOWN / 2);
    const uint64_t first = MIN(centred, MAX_ARGUMENT - SCORES_SHOWN + 1);
    struct precision precision = {.places = SCORE_DIGITS};
    if (page->has_decimals)
        precision = (struct precision){.places = page->decimals, .fixed = true};
    struct value scores[SCORES_SHOWN];
    for (uint64_t i = 0; i < SCORES_SHOWN; i++) {
        game.k = first + i;
        if (!find_score(&game, precision, &steps, &scores[i]))
            return;
    }

    buffer_add_string(&page->text, "\nThe expected score for each k near the best:\n");
    const double highest = scores[best - first].estimate;
    const int width = page_number_width(first + SCORES_SHOWN - 1, 1);
    const int score_width = page->has_decimals ? width + 1 + page->decimals : 0;
    for (uint64_t i = 0; i < SCORES_SHOWN; i++) {
        buffer_format(&page->text, "  %*" PRIu64 " ", width, first + i);
        page_bar(page, highest > 0 ? scores[i].estimate / highest : 0,
                 MIN(PAGE_BAR_WIDTH, PAGE_WIDTH - 26 - width - score_width));
        buffer_add_byte(&page->text, ' ');
        add_score(page, &scores[i], precision);
        if (first + i == best)
            buffer_format(&page->text, " %s %s", page_arrow(page),
                          stands_at_once ? "stand at once" : "best_k");
        buffer_add_byte(&page->text, '\n');
    }
}

void draws_explain(const struct query *query, struct page *page)
{
    struct draws_setting setting;
    struct refusal refusal;
    if (!draws_set_up(&setting, query, &refusal))
        return;
    const struct draws_game *game = &setting.game;
    if (query_has(query, DRAWS_K)) {
        if (can_afford(distribution_steps(game, QUICK_BITS), query->options.max_steps))
            chart_totals(game, page);
        if (can_afford(joint_steps(game, QUICK_BITS), page->extra_steps))
            chart_draws(game, page);
    }
    if (query_wants(query, DRAWS_WIN) &&
        can_afford(estimates_steps(&setting.query, DUEL_ANSWERS, QUICK_BITS),
                   query->options.max_steps))
        chart_duel(&setting.query, page);
    chart_scores(*game, query->options.max_steps, page);
}
