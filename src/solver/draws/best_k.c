#include "solver/draws/best_k.h"

#include "solver/draws/cards.h"
#include "solver/draws/cards_duel.h"
#include "solver/draws/dice_best_k.h"
#include "solver/draws/draws.h"
#include "solver/draws/plain_best_k.h"
#include "solver/draws/rises.h"
#include "solver/draws/tournament.h"

/*
 * Laying out a distribution takes about so many steps for each total, however few ways lead to it.
 */
enum { STEPS_PER_TOTAL = 8 };

/* Twice what the errors of two rough scores may add up to, as a fraction of either. */
#define TOO_CLOSE_TO_CALL 0x1p-48

struct trials {
    struct draws_game game;
    uint64_t steps;
    uint64_t leader;
    double highest; /* the leader's score; negative before the first */
};

/* Makes the game's k the leader, if it is as good. */
static bool try_k(struct trials *trials, struct error *error)
{
    const struct draws_game *game = &trials->game;
    const uint64_t totals = (uint64_t)game->faces->die->highest + EXCESS(game->k, game->hand.total);
    /* The rough score charges only for the ways. */
    const uint64_t surcharge = EXCESS(STEPS_PER_TOTAL * totals, cards_steps(game));
    double score;
    if (!draws_spend(&trials->steps, surcharge, error) ||
        !draws_rough_score(game, &trials->steps, &score, error))
        return false;
    int sign = score > trials->highest ? 1 : -1;
    const bool is_close = fabs(score - trials->highest) <= trials->highest * TOO_CLOSE_TO_CALL;
    if (is_close &&
        !draws_compare_scores(game, game->k, trials->leader, &trials->steps, &sign, error))
        return false;
    if (sign >= 0) {
        trials->leader = game->k;
        trials->highest = score;
    }
    return true;
}

/* Tries each k downwards, until no total that it allows could match the best score. */
static bool find_by_trying(const struct draws_game *given, uint64_t steps, uint64_t *best,
                           struct error *error)
{
    struct trials trials = {.game = *given, .steps = steps, .highest = -1};
    struct draws_game *game = &trials.game;
    const uint64_t bonus = game->faces->has_ace ? ACE_BONUS : 0;
    const uint64_t most_past_goal = (uint64_t)game->faces->die->highest + bonus + 1;
    const uint64_t held = game->hand.total;
    game->k = MIN(game->n, cards_whole_total(game) + bonus) + 1;
    if (!draws_check_size(cards_steps(game), error))
        return false;
    mpz_t rises; /* a bit for each amount that the cards can add to the hand */
    mpz_init(rises);
    rises_find(rises, game);
    const size_t kept = game->memo->loose.count;
    bool tried = true;
    COUNT_DOWN(k, game->k + 1) {
        game->k = k;
        const uint64_t top_total = MAX(last_goal_of(game), held) + most_past_goal;
        if (trials.highest > (double)top_total)
            break;
        if (!rises_set_k_apart(rises, held, k))
            continue;
        memo_view_trim(game->memo, kept);
        tried = try_k(&trials, error);
        if (!tried)
            break;
    }
    mpz_clear(rises);
    *best = trials.leader;
    return tried;
}

static bool find(const struct draws_game *game, const struct draws_game *rival, uint64_t max_steps,
                 uint64_t *best, struct error *error)
{
    if (game->decks == 0) {
        struct draws_game longest = *game;
        longest.k = MIN(game->n, INT64_MAX) + 1;
        if (rival || roll_is_cut(&longest))
            return tournament_find_best_k(game, rival, max_steps, best, error);
        return dice_best_k(game, max_steps, best, error);
    }
    if (rival)
        return cards_best_k_against(game, rival, max_steps, best, error);
    if (!game->faces->has_ace && cards_best_k(game, max_steps, best))
        return true;
    /* The game has an ace, or is past the limits of that shortcut. */
    return find_by_trying(game, max_steps, best, error);
}

bool draws_best_k(const struct draws_game *given, const struct draws_game *rival,
                  uint64_t max_steps, uint64_t *best, struct error *error)
{
    if (given->decks == 0 && !given->faces->has_ace && !rival)
        return plain_best_k(given, max_steps, best, error);
    static const char owner[] = "best k";
    struct draws_game game = *given;
    game.k = 0;
    struct game_name name;
    const struct memo_key key = draws_name_fully(&name, owner, &game, rival, max_steps);
    if (memo_find_whole(game.memo, key, best))
        return true;
    if (!find(&game, rival, max_steps, best, error))
        return false;
    memo_keep_whole(game.memo, key, *best);
    return true;
}
