/* The descriptors of New 21 with any die, and with any deck. */
#include "solver/draws/draws.h"
#include "solver/draws/best_k.h"
#include "solver/draws/percentiles.h"
#include "solver/new21/fraction.h"
#include "solver/new21/new21.h"
#include "solver/puzzle.h"
#include "solver/puzzles/draws_charts.h"
#include "solver/puzzles/draws_setting.h"
#include "solver/puzzles/questions.h"

#define BEST_K_ANSWERS (BIT(DRAWS_BEST_K) | BIT(DRAWS_BEST_K_AGAINST))
#define EXACT_ANSWERS (BIT(DRAWS_FRACTION) | BEST_K_ANSWERS | PERCENTILE_ANSWERS)
#define REAL_ANSWERS ((BIT(DRAWS_ANSWER_COUNT) - 1) & ~EXACT_ANSWERS)

/* Those up to the fraction. */
#define NEW21_ANSWERS (BIT(DRAWS_FRACTION + 1) - 1)

static struct new21_game as_new21(const struct draws_game *game, uint64_t n)
{
    return (struct new21_game){
        .n = n, .k = game->k, .max_pts = (uint64_t)game->faces->die->highest};
}

static bool find_fraction_if_fair(mpq_ptr chance, const struct draws_game *game, uint64_t n)
{
    return is_new21(game) && new21_fraction(chance, as_new21(game, n));
}

/* Returns the answers that it has found. */
static unsigned solve_if_fair(const struct draws_game *game, const struct query *query,
                              struct value *answers)
{
    if (!is_new21(game) || !(query->wanted & NEW21_ANSWERS))
        return 0;
    const struct new21_game fair = as_new21(game, game->n);
    new21_solve(fair, query->wanted, query->options.precision, query->options.memo, answers);
    if (query_wants(query, DRAWS_FRACTION) &&
        !new21_fraction(value_make_fraction(&answers[DRAWS_FRACTION]), fair))
        return NEW21_ANSWERS & ~BIT(DRAWS_FRACTION);
    return NEW21_ANSWERS;
}

static bool require_tables(const struct query *query, uint64_t steps, struct refusal *refusal)
{
    struct error error;
    if (!draws_check_size(steps, &error))
        return refuse(refusal, NOT_FOUND, "%s", error.message);
    return require_steps(query, steps, refusal);
}

/* Before any is worked out. The other answers count their steps as they go. */
static bool require_all_tables(const struct draws_query *asked, const struct query *query,
                               unsigned wanted, struct refusal *refusal)
{
    const unsigned reals = wanted & REAL_ANSWERS;
    if (reals &&
        !require_tables(query, draws_steps(asked, reals, query->options.precision), refusal))
        return false;
    if (bits_have(wanted, DRAWS_TOTAL_AT_PERCENTILE) &&
        !require_tables(query, distribution_steps(asked->game, QUICK_BITS), refusal))
        return false;
    if (bits_have(wanted, DRAWS_DRAWS_AT_PERCENTILE))
        return require_tables(query, joint_steps(asked->game, QUICK_BITS), refusal);
    return true;
}

static bool find_whole_answer(const struct draws_query *asked, enum draws_answer answer,
                              uint64_t max_steps, uint64_t *whole, struct error *error)
{
    switch (answer) {
    case DRAWS_BEST_K:
        return draws_best_k(asked->game, NULL, max_steps, whole, error);
    case DRAWS_BEST_K_AGAINST:
        return draws_best_k(asked->game, asked->rival, max_steps, whole, error);
    default:
        return percentile_find(asked, answer, find_fraction_if_fair, max_steps, whole, error);
    }
}

static bool find_answers(const struct draws_query *asked, const struct query *query,
                         unsigned wanted, struct value *answers, struct error *error)
{
    if (bits_have(wanted, DRAWS_FRACTION)) {
        uint64_t steps = query->options.max_steps;
        mpq_ptr fraction = value_make_fraction(&answers[DRAWS_FRACTION]);
        if (!draws_exact(fraction, asked->game, DRAWS_PROBABILITY, &steps, error))
            return false;
    }
    FOR_EACH_BIT(answer, wanted & (BEST_K_ANSWERS | PERCENTILE_ANSWERS)) {
        uint64_t whole;
        if (!find_whole_answer(asked, (enum draws_answer)answer, query->options.max_steps, &whole,
                               error))
            return false;
        value_set_whole(&answers[answer], whole);
    }
    if (wanted & REAL_ANSWERS)
        return draws_solve(asked, wanted & REAL_ANSWERS, query->options.precision,
                           query->options.max_steps, answers, error);
    return true;
}

/* For the answers whose steps are not known before. */
static bool may_be_slow(const struct draws_game *game, unsigned wanted)
{
    if (bits_have(wanted, DRAWS_BEST_K_AGAINST))
        return true;
    const bool is_plain = game->decks == 0 && !game->faces->has_ace;
    return !is_plain && wanted & (BIT(DRAWS_FRACTION) | BIT(DRAWS_BEST_K));
}

static bool solve(const struct query *query, struct value *answers, struct refusal *refusal)
{
    struct draws_setting setting;
    if (!draws_set_up(&setting, query, refusal))
        return false;
    if (query_wants(query, DRAWS_FRACTION) && setting.game.k > SLOW_FRACTION_K)
        query_announce_slow_work(query);

    const unsigned found = solve_if_fair(&setting.game, query, answers);
    const unsigned wanted = query->wanted & ~found;
    if (!require_all_tables(&setting.query, query, wanted, refusal))
        return false;
    if (may_be_slow(&setting.game, wanted))
        query_announce_slow_work(query);
    struct error error;
    if (!find_answers(&setting.query, query, wanted, answers, &error))
        return refuse(refusal, NOT_FOUND, "%s", error.message);
    return true;
}

static bool ask(const struct query *query, struct buffer *out, struct refusal *refusal)
{
    struct draws_setting setting;
    if (!draws_set_up(&setting, query, refusal))
        return false;
    const enum draws_answer answer = (enum draws_answer)query->options.main_answer;
    const bool is_about_n = answer == DRAWS_EXACTLY || answer == DRAWS_NATURAL;
    if (is_about_n && !query_has(query, DRAWS_N))
        return refuse(refusal, DRAWS_N,
                      "is needed, since the question is about ending on exactly n");
    ask_about_draws(out, &setting.query, query_text(query, DRAWS_FACES), answer);
    return true;
}

/* clang-format off */
#define SHARED_PARAMETERS                                                                          \
    [DRAWS_K] = {                                                                                  \
        .name = "k",                                                                               \
        .aliases = {"stand_at", "hold_at"},                                                        \
        .summary = "the total at which drawing stops",                                             \
        .kind = &whole_argument,                                                                   \
        .most = MAX_ARGUMENT,                                                                      \
        .unused_by = BEST_K_ANSWERS,                                                               \
    },                                                                                             \
    [DRAWS_N] = {                                                                                  \
        .name = "n",                                                                               \
        .aliases = {"limit"},                                                                      \
        .near_names = "target,max total,bust above,bust over,bust limit",                                    \
        .summary = "the highest total that wins",                                                  \
        .kind = &whole_argument,                                                                   \
        .most = MAX_ARGUMENT,                                                                      \
        .is_optional = true,                                                                       \
    },                                                                                             \
    [DRAWS_HAND] = {                                                                               \
        .name = "hand",                                                                            \
        .near_names = "starting hand,start hand,initial hand,player hand",                         \
        .summary = "the faces already held",                                                       \
        .kind = &hand_argument,                                                                    \
        .is_optional = true,                                                                       \
    },                                                                                             \
    [DRAWS_SOFT_K] = {                                                                             \
        .name = "soft_k",                                                                          \
        .summary = "in place of k while an ace counts 11",                                         \
        .kind = &whole_argument,                                                                   \
        .most = MAX_ARGUMENT,                                                                      \
        .is_optional = true,                                                                       \
    },                                                                                             \
    [DRAWS_MAX_DRAWS] = {                                                                          \
        .name = "max_draws",                                                                       \
        .near_names = "max rolls,max cards,draw limit",                                            \
        .summary = "the player also stops after so many draws",                                    \
        .kind = &whole_argument,                                                                   \
        .most = MAX_ARGUMENT,                                                                      \
        .is_optional = true,                                                                       \
    },                                                                                             \
    [DRAWS_TOTAL] = {                                                                              \
        .name = "total",                                                                           \
        .summary = "the final total whose chance is wanted",                                       \
        .kind = &whole_argument,                                                                   \
        .most = MAX_ARGUMENT,                                                                      \
        .is_optional = true,                                                                       \
        .unused_by = ~BIT(DRAWS_CHANCE),                                                           \
    },                                                                                             \
    [DRAWS_DRAWS] = {                                                                              \
        .name = "draws",                                                                           \
        .summary = "the number of draws whose chance is wanted",                                   \
        .kind = &whole_argument,                                                                   \
        .most = MAX_ARGUMENT,                                                                      \
        .is_optional = true,                                                                       \
        .unused_by = ~BIT(DRAWS_CHANCE),                                                           \
    },                                                                                             \
    [DRAWS_PERCENTILE] = {                                                                         \
        .name = "percentile",                                                                      \
        .summary = "so many games in a hundred",                                                   \
        .kind = &whole_argument,                                                                   \
        .least = 1,                                                                                \
        .most = 100,                                                                               \
        .is_optional = true,                                                                       \
        .by_default = {.is_given = true, .whole = 50},                                             \
        .unused_by = ~PERCENTILE_ANSWERS,                                                          \
    },                                                                                             \
    [DRAWS_RIVAL_K] = {                                                                            \
        .name = "rival_k",                                                                         \
        .summary = "the total at which the rival stops",                                           \
        .kind = &whole_argument,                                                                   \
        .most = MAX_ARGUMENT,                                                                      \
        .unused_by = ~RIVAL_ANSWERS,                                                               \
    },                                                                                             \
    [DRAWS_RIVAL_SOFT_K] = {                                                                       \
        .name = "rival_soft_k",                                                                    \
        .summary = "in place of rival_k while an ace counts 11",                                   \
        .kind = &whole_argument,                                                                   \
        .most = MAX_ARGUMENT,                                                                      \
        .is_optional = true,                                                                       \
        .unused_by = ~RIVAL_ANSWERS,                                                               \
    }
/* clang-format on */

#define RIVAL_HAND_NAMES "dealer hand,dealer card,upcard,dealer upcard,opponent hand"

static const struct parameter dice_parameters[] = {
    SHARED_PARAMETERS,
    [DRAWS_FACES] = {.name = "die", .summary = "what is rolled", .kind = &die_argument},
    [DRAWS_RIVAL_HAND] = {.name = "rival_hand",
                          .near_names = RIVAL_HAND_NAMES,
                          .summary = "the faces that the rival holds already",
                          .kind = &hand_argument,
                          .is_optional = true,
                          .unused_by = ~RIVAL_ANSWERS},
};

static const struct parameter cards_parameters[] = {
    SHARED_PARAMETERS,
    [DRAWS_FACES] = {.name = "deck",
                     .summary = "what is dealt, with weights as numbers of cards",
                     .kind = &die_argument},
    [DRAWS_RIVAL_HAND] = {.name = "rival_hand",
                          .near_names = RIVAL_HAND_NAMES,
                          .summary = "the cards that the rival holds, which leave the deck",
                          .kind = &hand_argument,
                          .is_optional = true},
    [DRAWS_DECKS] = {.name = "decks",
                     .near_names = "num decks,number of decks,n decks,deck count",
                     .summary = "copies of the deck, shuffled together",
                     .kind = &whole_argument,
                     .least = 1,
                     .most = MAX_ARGUMENT,
                     .is_optional = true,
                     .by_default = {.is_given = true, .whole = 1}},
};

static const struct answer answers[] = {
    [DRAWS_PROBABILITY] = {.name = "probability",
                           .summary = "the chance of a final total of at most n",
                           .kind = &real_answer},
    [DRAWS_BUST] = {.name = "bust",
                    .summary = "the chance of a total above n, or of a bust face",
                    .kind = &real_answer},
    [DRAWS_EXACTLY] = {.name = "exactly",
                       .summary = "the chance of a final total of n",
                       .kind = &real_answer},
    [DRAWS_EXPECTED_DRAWS] = {.name = "expected_draws",
                              .summary = "the mean number of draws",
                              .kind = &real_answer},
    [DRAWS_EXPECTED_TOTAL] = {.name = "expected_total",
                              .summary = "the mean final total",
                              .kind = &real_answer},
    [DRAWS_FRACTION] = {.name = "fraction",
                        .summary = "the probability in lowest terms",
                        .kind = &fraction_answer,
                        .is_extra = true},
    [DRAWS_EXPECTED_SCORE] = {.name = "expected_score",
                              .summary = "the mean final total, with every loss as 0",
                              .kind = &real_answer},
    [DRAWS_BEST_K] = {.name = "best_k",
                      .summary = "the least k with the highest expected_score",
                      .kind = &whole_answer,
                      .is_extra = true},
    [DRAWS_CHANCE] = {.name = "chance",
                      .summary = "that of ending on total, after so many draws",
                      .kind = &real_answer,
                      .needs_one_of = BIT(DRAWS_TOTAL) | BIT(DRAWS_DRAWS)},
    [DRAWS_NATURAL] = {.name = "natural",
                       .summary = "the chance of ending on n with just two faces",
                       .kind = &real_answer,
                       .is_extra = true,
                       .needs_one_of = BIT(DRAWS_N)},
    [DRAWS_SD_TOTAL] = {.name = "sd_total",
                        .summary = "the standard deviation of the final total",
                        .kind = &real_answer,
                        .is_extra = true},
    [DRAWS_SD_DRAWS] = {.name = "sd_draws",
                        .summary = "that of the number of draws",
                        .kind = &real_answer,
                        .is_extra = true},
    [DRAWS_SD_SCORE] = {.name = "sd_score",
                        .summary = "that of the score",
                        .kind = &real_answer,
                        .is_extra = true},
    [DRAWS_TOTAL_AT_PERCENTILE] = {.name = "total_at_percentile",
                                   .summary = "the least total that so many games do not pass",
                                   .kind = &whole_answer,
                                   .is_extra = true},
    [DRAWS_DRAWS_AT_PERCENTILE] = {.name = "draws_at_percentile",
                                   .summary = "the same for the number of draws",
                                   .kind = &whole_answer,
                                   .is_extra = true},
    [DRAWS_WIN] = {.name = "win",
                   .summary = "the chance of beating the rival",
                   .kind = &real_answer},
    [DRAWS_TIE] = {.name = "tie",
                   .summary = "the chance of the same total as the rival",
                   .kind = &real_answer},
    [DRAWS_LOSE] = {.name = "lose",
                    .summary = "the chance of a bust, or of less than the rival",
                    .kind = &real_answer},
    [DRAWS_BEST_K_AGAINST] = {.name = "best_k_against",
                              .summary = "the least k with the highest win less lose",
                              .kind = &whole_answer},
};

const struct puzzle dice_puzzle = {
    .name = "dice",
    .summary = "roll any die while the total is below k, as in Pig",
    PUZZLE_TABLES(dice_parameters, answers),
    .solve = solve,
    .explain = draws_explain,
    .ask = ask,
    .counts_steps = true,
};

const struct puzzle cards_puzzle = {
    .name = "cards",
    .summary = "draw from any deck while the total is below k, as in blackjack",
    PUZZLE_TABLES(cards_parameters, answers),
    .solve = solve,
    .explain = draws_explain,
    .ask = ask,
    .counts_steps = true,
};
