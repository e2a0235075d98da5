#include "solver/puzzles/draws_setting.h"

#include <inttypes.h>

#include "base/whole.h"

/* Most rows have none, and are spared the reading. */
static inline bool set_up_hand(struct draws_game *game, const struct query *query, int parameter,
                               struct refusal *refusal)
{
    hand_empty(&game->hand);
    if (!query_has(query, parameter))
        return true;
    struct error error;
    if (!hand_read(query_text(query, parameter), &game->hand, &error) ||
        !draws_check_hand(game, &error))
        return refuse(refusal, parameter, "%s", error.message);
    return true;
}

/* As a die, 52 has the faces 1 to 52, which is seldom what is meant by a deck of 52. */
static bool check_deck(struct text deck, struct refusal *refusal)
{
    uint64_t number;
    if (whole_read(deck, (struct number_style){0}, &number) != WHOLE_OK)
        return true;
    return refuse(refusal, DRAWS_FACES,
                  "a number is no deck; write standard for playing cards, or d%" PRIu64
                  " for cards that are numbered 1 to %" PRIu64,
                  number, number);
}

static bool set_up_game(struct draws_game *game, const struct query *query, struct refusal *refusal)
{
    const bool has_decks = query->puzzle->parameter_count > DRAWS_DECKS;
    game->k = query_whole(query, DRAWS_K);
    game->n = query_has(query, DRAWS_N) ? query_whole(query, DRAWS_N) : DRAWS_NO_LIMIT;
    game->has_soft_k = query_has(query, DRAWS_SOFT_K);
    game->soft_k = query_whole(query, DRAWS_SOFT_K);
    game->has_max_draws = query_has(query, DRAWS_MAX_DRAWS);
    game->max_draws = query_whole(query, DRAWS_MAX_DRAWS);
    game->is_cut_short = false;
    game->decks = has_decks ? query_whole(query, DRAWS_DECKS) : 0;
    game->memo = query->options.memo;
    game->other_hand = NULL;

    struct error error;
    if (has_decks && !check_deck(query_text(query, DRAWS_FACES), refusal))
        return false;
    game->faces = faces_find(query_text(query, DRAWS_FACES), query->options.memo, &error);
    if (!game->faces || !draws_check_decks(game, &error))
        return refuse(refusal, DRAWS_FACES, "%s", error.message);
    if (!set_up_hand(game, query, DRAWS_HAND, refusal))
        return false;
    if (game->faces->has_ace && !query_has(query, DRAWS_N))
        return refuse(refusal, DRAWS_N, "is needed, since an ace counts 11 only within it");
    return true;
}

static bool set_up_rival(struct draws_game *rival, struct draws_game *game,
                         const struct query *query, struct refusal *refusal)
{
    *rival = *game;
    rival->k = query_whole(query, DRAWS_RIVAL_K);
    rival->has_soft_k = query_has(query, DRAWS_RIVAL_SOFT_K);
    rival->soft_k = query_whole(query, DRAWS_RIVAL_SOFT_K);
    rival->has_max_draws = false;
    if (game->decks > 0) {
        rival->other_hand = &game->hand;
        game->other_hand = &rival->hand;
    }
    return set_up_hand(rival, query, DRAWS_RIVAL_HAND, refusal);
}

static bool set_up_event(struct draws_event *event, const struct query *query,
                         struct refusal *refusal)
{
    *event = (struct draws_event){
        .has_total = query_has(query, DRAWS_TOTAL),
        .total = query_whole(query, DRAWS_TOTAL),
        .has_draws = query_has(query, DRAWS_DRAWS),
        .draws = query_whole(query, DRAWS_DRAWS),
    };
    if (!event->has_total && !event->has_draws)
        return refuse(refusal, DRAWS_TOTAL, "is needed for chance, unless there is draws");
    return true;
}

bool draws_set_up(struct draws_setting *setting, const struct query *query, struct refusal *refusal)
{
    setting->query = (struct draws_query){
        .game = &setting->game, .percentile = (unsigned)query_whole(query, DRAWS_PERCENTILE)};
    if (!set_up_game(&setting->game, query, refusal))
        return false;
    if (query_wants(query, DRAWS_CHANCE) && !set_up_event(&setting->query.event, query, refusal))
        return false;
    if (query->wanted & RIVAL_ANSWERS)
        setting->query.rival = &setting->rival;
    else if (setting->game.decks == 0 || !query_has(query, DRAWS_RIVAL_HAND))
        return true;
    return set_up_rival(&setting->rival, &setting->game, query, refusal);
}
