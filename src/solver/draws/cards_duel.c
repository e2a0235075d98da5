/*
 * For each hand that the player may stand on, the rival's game is played on the cards that are
 * left. All games are taken to go on for as many cards as the longest, so that they share a
 * denominator.
 */
#include "solver/draws/cards_duel.h"

#include <stdlib.h>

#include "solver/draws/census.h"
#include "solver/draws/hands.h"

/* For either side: its hands, each with a count for each pile and a few more; and their orders. */
enum { MAX_HAND_CELLS = 20000000, CELLS_PER_HAND = 12, MAX_HAND_LIMBS = 16 << 20 };

/* For finding the hand that a link leads to, for keeping one, and for one call to GMP. */
enum { STEPS_PER_SEARCH = 30, STEPS_PER_HAND = 100, STEPS_PER_CALL = 5 };

static const char owner[] = "duel", steps_owner[] = "duel's steps";
/* Of standing on one hand: the ways for the rest of the cards to come. */
struct worth {
    bool is_known;
    mpz_t wins, ties;
};

struct match {
    struct deck deck; /* without both hands */
    struct hands player, rival;
    uint64_t length; /* of the longest game of both */
    struct worth *worths;
    mp_limb_t *sums; /* for each size of the rival's hand: its orders that win, and that tie */
};

static void match_init(struct match *match, const struct draws_game *game,
                       const struct draws_game *rival)
{
    match->deck = deck_deal(game);
    hands_init(&match->player, &match->deck, game);
    hands_init(&match->rival, &match->deck, rival);
    match->length = MIN(match->player.most_size + match->rival.most_size, match->deck.size);
    match->worths = memory_zeroed(match->player.list.count, sizeof *match->worths);
    match->sums = memory_zeroed(2 * (match->length + 1) * match->rival.limbs, sizeof(mp_limb_t));
}

static void match_clear(struct match *match)
{
    for (size_t i = 0; i < match->player.list.count; i++)
        if (match->worths[i].is_known)
            mpz_clears(match->worths[i].wins, match->worths[i].ties, NULL);
    free(match->worths);
    free(match->sums);
    hands_clear(&match->player);
    hands_clear(&match->rival);
    deck_clear(&match->deck);
}

static mp_limb_t *sum_of(const struct match *match, uint64_t size, bool is_tie)
{
    return match->sums + (2 * size + (is_tie ? 1 : 0)) * match->rival.limbs;
}

static void play_rival(struct match *match, size_t index)
{
    struct hands *rival = &match->rival;
    const struct drawn_hand *ours = &match->player.list.items[index];
    const uint64_t left = match->deck.size - ours->size;
    const mp_size_t limbs = (mp_size_t)rival->limbs;
    hands_count_orders(rival, hands_cards_of(&match->player, index));
    mpn_zero(match->sums, (mp_size_t)(2 * (match->length + 1)) * limbs);
    for (size_t i = 0; i < rival->list.count; i++) {
        const struct drawn_hand *theirs = &rival->list.items[i];
        if (theirs->total < ours->total || !hand_is_final(theirs, left))
            continue;
        mp_limb_t *sum = sum_of(match, theirs->size, theirs->total == ours->total);
        mpn_add_n(sum, sum, hands_orders_of(rival, i), limbs);
    }
}

static const struct worth *find_worth(struct match *match, size_t index)
{
    struct worth *worth = &match->worths[index];
    if (worth->is_known)
        return worth;
    play_rival(match, index);

    /* The player wins in all the ways that the rival does not win or tie in. */
    const uint64_t drawn = match->player.list.items[index].size;
    const mp_size_t limbs = (mp_size_t)match->rival.limbs;
    mpz_t view;
    mpz_init_set_ui(worth->wins, 1);
    mpz_init(worth->ties);
    for (uint64_t size = 0; drawn + size <= match->length; size++) {
        if (size > 0) {
            const uint64_t choices = match->deck.size - drawn - (size - 1);
            mpz_mul_ui(worth->wins, worth->wins, choices);
            mpz_mul_ui(worth->ties, worth->ties, choices);
        }
        mpz_sub(worth->wins, worth->wins, mpz_roinit_n(view, sum_of(match, size, false), limbs));
        mpz_add(worth->ties, worth->ties, mpz_roinit_n(view, sum_of(match, size, true), limbs));
    }
    mpz_sub(worth->wins, worth->wins, worth->ties);
    worth->is_known = true;
    return worth;
}

/* For the rules that the player's hands have now. */
static void count_outcomes(struct match *match, mpz_ptr wins, mpz_ptr ties)
{
    struct hands *player = &match->player;
    hands_count_orders(player, NULL);
    mpz_set_ui(wins, 0);
    mpz_set_ui(ties, 0);
    for (size_t i = 0; i < player->list.count; i++) {
        mpz_t view;
        mpz_srcptr orders =
            mpz_roinit_n(view, hands_orders_of(player, i), (mp_size_t)player->limbs);
        if (mpz_sgn(orders) == 0 || !hand_is_final(&player->list.items[i], match->deck.size))
            continue;
        const struct worth *worth = find_worth(match, i);
        mpz_addmul(wins, orders, worth->wins);
        mpz_addmul(ties, orders, worth->ties);
    }
}

static void weigh_outcomes(struct floats chances, const struct draws_game *game,
                           const struct draws_game *rival)
{
    struct match match;
    match_init(&match, game, rival);
    mpz_t wins, ties, losses, all;
    mpz_inits(wins, ties, losses, NULL);
    mpz_init_set_ui(all, 1);
    for (uint64_t i = 0; i < match.length; i++)
        mpz_mul_ui(all, all, match.deck.size - i);

    count_outcomes(&match, wins, ties);
    mpz_sub(losses, all, wins);
    mpz_sub(losses, losses, ties);
    float_set_ratio(floats_at(chances, DUEL_WIN), wins, all);
    float_set_ratio(floats_at(chances, DUEL_TIE), ties, all);
    float_set_ratio(floats_at(chances, DUEL_LOSE), losses, all);
    mpz_clears(wins, ties, losses, all, NULL);
    match_clear(&match);
}

struct duel cards_duel(const struct draws_game *game, const struct draws_game *rival, unsigned bits)
{
    const size_t limbs = limbs_for(bits, 1);
    struct game_name name;
    const struct memo_key key = draws_name_fully(&name, owner, game, rival, limbs);
    const struct memo_table *known = memo_find(game->memo, key, 0);
    if (!known) {
        struct memo_table *table = memo_table_create(key, 0, floats_size(DUEL_OUTCOMES, limbs));
        weigh_outcomes((struct floats){.data = (mp_limb_t *)table->contents, .limbs = limbs}, game,
                       rival);
        known = memo_keep(game->memo, table);
    }
    const struct duel duel = {.chances = floats_create(DUEL_OUTCOMES, limbs),
                              .good_bits = 64 * (int)limbs - bits_lost_to(1)};
    memcpy(duel.chances.data, known->contents, floats_size(DUEL_OUTCOMES, limbs));
    return duel;
}

struct side {
    struct census hands;
    uint64_t limbs;
    uint64_t listing; /* its steps, or a limit that it is past */
};

static struct side weigh_side(const struct draws_game *game)
{
    struct deck deck = deck_deal(game);
    const uint64_t piles = deck.piles.count;
    const uint64_t limit = MAX_HAND_CELLS / (piles + CELLS_PER_HAND);
    const uint64_t room = EXCESS(game->n, game->hand.total);
    struct side side = {.listing = PAST_TOTALS};
    if (MIN(deck.goal, room) <= MAX_TRACKED_TOTAL) {
        side.hands = census_take(&deck, room, limit);
        side.limbs = hands_limbs_for(&deck, side.hands.longest + 1);
        side.listing = side.hands.links * (STEPS_PER_SEARCH + 2 * piles) +
                       side.hands.all * (STEPS_PER_HAND + 2 * piles);
    }
    if (side.hands.all > limit || side.hands.all * side.limbs > MAX_HAND_LIMBS)
        side.listing = PAST_HANDS_OF_DUEL;
    deck_clear(&deck);
    return side;
}

static uint64_t steps_to_count_orders(struct side side)
{
    return (side.hands.links + side.hands.all) * (1 + side.limbs) / 2;
}

/* The player's hands are counted `rounds` times, each with another k if there are several. */
static uint64_t count_steps(const struct draws_game *game, const struct draws_game *rival,
                            uint64_t rounds)
{
    const struct side ours = weigh_side(game);
    const struct side theirs = weigh_side(rival);
    if (MAX(ours.listing, theirs.listing) > MOST_STEPS)
        return MAX(ours.listing, theirs.listing);

    /* A hand that draws is final too if the deck runs out with it, or for a lower k. */
    const uint64_t final_hands =
        rounds > 1 ? ours.hands.all : ours.hands.all - ours.hands.drawing + 1;
    const uint64_t limbs = ours.limbs + theirs.limbs;
    const uint64_t sizes = ours.hands.longest + theirs.hands.longest + 2;
    const uint128 rival_game = steps_to_count_orders(theirs) + theirs.hands.all +
                               sizes * (4 * (uint64_t)STEPS_PER_CALL + limbs / 2);
    const uint128 round = steps_to_count_orders(ours) + ours.hands.all * STEPS_PER_CALL;
    const uint128 sums =
        (uint128)ours.hands.all * (2 * (uint64_t)STEPS_PER_CALL + ours.limbs * limbs);
    return clip_steps((uint128)ours.listing + theirs.listing + final_hands * rival_game +
                      rounds * round + sums);
}

uint64_t cards_duel_steps(const struct draws_game *game, const struct draws_game *rival)
{
    struct game_name name;
    const struct memo_key key = draws_name_fully(&name, steps_owner, game, rival, 0);
    uint64_t steps;
    if (memo_find_whole(game->memo, key, &steps))
        return steps;
    steps = count_steps(game, rival, 1);
    memo_keep_whole(game->memo, key, steps);
    return steps;
}

/* No k above this plays otherwise, or if it does, it gives up a sure win. */
static uint64_t find_top_k(const struct draws_game *game, const struct draws_game *rival)
{
    struct draws_game greedy = *game;
    greedy.k = UINT64_MAX;
    greedy.has_soft_k = false;
    struct deck deck = deck_deal(&greedy);
    const uint64_t last_total = game->hand.total + deck.goal - 1 + ACE_BONUS;
    deck_clear(&deck);
    return MIN(MIN(last_total, top_total_of(rival)), game->n) + 1;
}

bool cards_best_k_against(const struct draws_game *game, const struct draws_game *rival,
                          uint64_t max_steps, uint64_t *best, struct error *error)
{
    struct draws_game player = *game;
    const uint64_t held = game->hand.total;
    const uint64_t top = MAX(find_top_k(game, rival), held);
    player.k = top;
    if (!draws_spend(&max_steps, count_steps(&player, rival, top - held + 1), error))
        return false;

    struct match match;
    match_init(&match, &player, rival);
    mpz_t wins, points, most_points;
    mpz_inits(wins, points, most_points, NULL);
    *best = 0;
    /* Every k up to the hand's total plays as 0 does. */
    for (player.k = held; player.k <= top; player.k++) {
        hands_take_rules(&match.player, &player);
        count_outcomes(&match, wins, points);
        mpz_addmul_ui(points, wins, 2);
        if (mpz_cmp(points, most_points) > 0) {
            mpz_set(most_points, points);
            *best = player.k > held ? player.k : 0;
        }
    }
    mpz_clears(wins, points, most_points, NULL);
    match_clear(&match);
    return true;
}
