/* The descriptor of the benevolent Josephus game, and its ledger. */
#include <inttypes.h>
#include <stdlib.h>

#include "solver/josephus/benevolent.h"
#include "solver/puzzle.h"
#include "solver/puzzles/page.h"
#include "solver/puzzles/questions.h"

enum { PLAYERS, INTERVAL };
enum { PAYMENT, ROUNDS, FINALISTS };

static struct josephus_circle circle_of(const struct query *query)
{
    return (struct josephus_circle){.players = query_whole(query, PLAYERS),
                                    .interval = query_whole(query, INTERVAL)};
}

static bool is_affordable(const struct query *query, struct refusal *refusal)
{
    const struct josephus_circle circle = circle_of(query);
    if (circle.interval == 2)
        return true;
    return require_steps(query, josephus_steps(circle, circle.players), refusal);
}

static void set_answers(struct value *answers, uint64_t players, struct benevolent_result result)
{
    value_set_whole(&answers[PAYMENT], benevolent_payment(players, result.finalists));
    value_set_whole(&answers[ROUNDS], result.rounds);
    value_set_whole(&answers[FINALISTS], result.finalists);
}

/* Kept out of solve(), so that a cheap row does not pay for its registers. */
static NEVER_INLINE bool solve_by_playing(const struct query *query, struct value *answers,
                                          struct refusal *refusal)
{
    if (!is_affordable(query, refusal))
        return false;
    set_answers(answers, query_whole(query, PLAYERS),
                benevolent_play(circle_of(query), query->options.memo, NULL, NULL));
    return true;
}

static bool solve(const struct query *query, struct value *answers, struct refusal *refusal)
{
    if (query_whole(query, INTERVAL) != 2 || query_wants(query, ROUNDS))
        return solve_by_playing(query, answers, refusal);
    const uint64_t players = query_whole(query, PLAYERS);
    set_answers(answers, players,
                (struct benevolent_result){.finalists = benevolent_classic_finalists(players)});
    return true;
}

struct round {
    uint64_t players, survivor;
};

struct ledger {
    ARRAY(struct round) rounds;
};

static void enter_round(void *context, uint64_t players, uint64_t survivor)
{
    struct ledger *ledger = context;
    ARRAY_PUSH(ledger->rounds, (struct round){.players = players, .survivor = survivor});
}

static void explain(const struct query *query, struct page *page)
{
    if (!is_affordable(query, &(struct refusal){0}))
        return;
    const struct josephus_circle circle = circle_of(query);
    struct ledger ledger = {0};
    const uint64_t finalists =
        benevolent_play(circle, query->options.memo, enter_round, &ledger).finalists;

    struct buffer *out = &page->text;
    const int width = page_number_width(circle.players, 8);
    buffer_format(out, "\nThose above the survivor take 1 coin each and leave:\n");
    buffer_format(out, "  round  %*s  %*s  %*s\n", width, "players", width, "survivor", width,
                  "coins");
    const size_t count = ledger.rounds.count;
    const size_t shown = PAGE_ROWS / 2;
    for (size_t i = 0; i < count; i++) {
        const struct round round = ledger.rounds.items[i];
        if (i < shown || count - i <= shown)
            buffer_format(out, "  %5zu  %*" PRIu64 "  %*" PRIu64 "  %*" PRIu64 "\n", i + 1, width,
                          round.players, width, round.survivor, width,
                          round.players - round.survivor);
        else if (i == shown)
            page_gap(page, count - 2 * shown, "round");
    }
    buffer_format(out, "Coins: %" PRIu64 " to those who left\n", circle.players - finalists);
    buffer_format(out, "     + 2 each to %" PRIu64 " finalist%s = %" PRIu64 "\n", finalists,
                  plural(finalists), benevolent_payment(circle.players, finalists));
    free(ledger.rounds.items);
}

static bool ask(const struct query *query, struct buffer *out, struct refusal *refusal)
{
    (void)refusal;
    static const char *const questions[] = {
        [PAYMENT] = "How many coins are paid in all?",
        [ROUNDS] = "How many rounds are played, the last one included?",
        [FINALISTS] = "How many finalists are there?",
    };
    tell_of_seats(out, query_whole(query, PLAYERS), 1, 1);
    tell_of_interval(out, query_whole(query, INTERVAL));
    buffer_format(
        out,
        " That is one round. After it, everyone with a higher seat number than the "
        "survivor's is paid 1 coin and leaves for good. Everyone else sits down again, even "
        "if removed, and they play a new round in the same way, starting with seat 1. A lone "
        "player plays a round too. When a round makes nobody leave, play ends, and those who "
        "played it, the finalists, are paid 2 coins each. %s",
        questions[query->options.main_answer]);
    return true;
}

static const struct parameter parameters[] = {
    [PLAYERS] = {.name = "players",
                 .aliases = {"n", "total_players"},
                 .summary = "the size of the first circle",
                 .kind = &whole_argument,
                 .least = 1,
                 .most = MAX_ARGUMENT},
    [INTERVAL] = {.name = "interval",
                  .aliases = {"step"},
                  .near_names = "k,m,step size,interval size",
                  .summary = "the count at which one goes",
                  .kind = &whole_argument,
                  .least = 1,
                  .most = MAX_ARGUMENT,
                  .is_optional = true,
                  .by_default = {.is_given = true, .whole = 2}},
};

static const struct answer answers[] = {
    [PAYMENT] = {.name = "payment", .summary = "all coins paid", .kind = &whole_answer},
    [ROUNDS] = {.name = "rounds",
                .summary = "the games played, the last included",
                .kind = &whole_answer},
    [FINALISTS] = {.name = "finalists",
                   .summary = "the players left at the end",
                   .kind = &whole_answer},
};

const struct puzzle benevolent_puzzle = {
    .name = "benevolent-josephus",
    .summary = "replay Josephus, paying those who leave (UVa 1176)",
    PUZZLE_TABLES(parameters, answers),
    .solve = solve,
    .explain = explain,
    .ask = ask,
    .counts_steps = true,
};
