#include "solver/puzzles/questions.h"

#include <inttypes.h>

#include "solver/puzzles/faces_in_words.h"

static void tell_of_hand(struct buffer *out, const struct hand *hand)
{
    buffer_add_string(out, "a hand that holds just");
    for (size_t i = 0; i < hand->count; i++) {
        if (i > 0)
            buffer_add_string(out, " and");
        if (hand->faces[i] == FACE_ACE)
            buffer_add_string(out, " an ace");
        else
            buffer_format(out, " one %d", hand->faces[i]);
    }
}

static void tell_of_other_hand(struct buffer *out, const struct draws_game *game)
{
    if (!game->other_hand || game->other_hand->count == 0)
        return;
    buffer_add_string(out, " Before any draw, ");
    tell_of_hand(out, game->other_hand);
    buffer_add_string(out, " is taken out of the deck for someone else.");
}

static void tell_of_start(struct buffer *out, const struct draws_game *game)
{
    if (game->hand.count > 0) {
        buffer_add_string(out, " The total starts as the value of ");
        tell_of_hand(out, &game->hand);
        const char *of_deck = game->decks > 0 ? "taken out of that deck, and " : "";
        buffer_format(out, " (%snot counted among the draws)", of_deck);
    } else {
        buffer_add_string(out, " The total starts at 0");
    }
    buffer_add_string(out, ", and each draw is added to it.");
}

static void tell_of_stopping(struct buffer *out, const struct draws_game *game,
                             enum draws_answer answer)
{
    if (game->faces->has_ace)
        buffer_format(out,
                      " One ace counts 11 whenever that keeps the total at most %" PRIu64
                      "; otherwise it counts 1, as all other aces do. That is decided afresh "
                      "after each draw, so the total can fall.",
                      game->n);
    if (answer == DRAWS_BEST_K || answer == DRAWS_BEST_K_AGAINST)
        buffer_add_string(
            out,
            " The player draws while the total is below a whole number k, and otherwise stops");
    else
        buffer_format(out,
                      " The player draws while the total is below %" PRIu64 ", and otherwise stops",
                      game->k);
    if (game->faces->has_ace && game->has_soft_k)
        buffer_format(out,
                      "; but while an ace counts 11, the player draws if and only if the total is "
                      "below %" PRIu64,
                      game->soft_k);
    buffer_add_byte(out, '.');
    if (game->has_max_draws)
        buffer_format(out, " The player also stops after %" PRIu64 " draw%s, whatever the total.",
                      game->max_draws, plural(game->max_draws));
    if (game->faces->has_bust)
        buffer_add_string(out, " Drawing bust counts as a draw, and ends the game at once as a "
                               "loss, with a final total of 0.");
}

static void tell_of_winning(struct buffer *out, const struct draws_game *game)
{
    const bool has_bust = game->faces->has_bust;
    if (game->n == DRAWS_NO_LIMIT)
        buffer_format(out, " No total is too high: every %sgame is won.", has_bust ? "other " : "");
    else
        buffer_format(out,
                      " A final total above %" PRIu64 " is %sa loss, and any other game is won.",
                      game->n, has_bust ? "also " : "");
}

static void tell_how_rival_plays(struct buffer *out, const struct draws_game *rival)
{
    buffer_add_string(out, " Otherwise a rival then plays by the same rules, ");
    if (rival->decks > 0)
        buffer_add_string(out, "with the cards that the player has left in the deck, ");
    buffer_add_string(out, "starting from ");
    if (rival->hand.count > 0) {
        buffer_add_string(out, "the value of ");
        tell_of_hand(out, &rival->hand);
    } else {
        buffer_add_string(out, "a total of 0");
    }
    if (rival->decks > 0 && rival->hand.count > 0)
        buffer_add_string(out, " (taken out of the deck before the player draws)");
    buffer_format(out,
                  ". But the rival draws while their own total is below %" PRIu64
                  ", however many draws that takes",
                  rival->k);
    if (rival->faces->has_ace && rival->has_soft_k)
        buffer_format(out, "; or while an ace counts 11, if and only if it is below %" PRIu64,
                      rival->soft_k);
    else if (rival->faces->has_ace)
        buffer_add_string(out, ", and whether or not an ace counts 11");
    buffer_add_byte(out, '.');
}

static void tell_of_rival(struct buffer *out, const struct draws_game *rival)
{
    if (rival->n == DRAWS_NO_LIMIT)
        buffer_add_string(out, " No total is too high.");
    else
        buffer_format(out, " A final total above %" PRIu64 " is a bust.", rival->n);
    buffer_add_string(out, " A player who busts loses at once.");
    tell_how_rival_plays(out, rival);
    buffer_add_string(out, " If the rival busts, the player wins. Otherwise the higher final total "
                           "wins, and equal totals are a tie.");
}

static void ask_about_event(struct buffer *out, struct draws_event event)
{
    buffer_add_string(out, "probability that the game ends");
    if (event.has_total)
        buffer_format(out, " with a final total of exactly %" PRIu64, event.total);
    if (event.has_draws)
        buffer_format(out, " after exactly %" PRIu64 " draw%s", event.draws, plural(event.draws));
}

/* What is asked for, where that names none of the query's numbers; or NULL. */
static const char *name_quantity(enum draws_answer answer)
{
    static const char *const quantities[DRAWS_ANSWER_COUNT] = {
        [DRAWS_PROBABILITY] = "probability that the game is won",
        [DRAWS_FRACTION] = "probability that the game is won",
        [DRAWS_BUST] = "probability that the game is lost",
        [DRAWS_EXPECTED_DRAWS] = "expected number of draws",
        [DRAWS_EXPECTED_TOTAL] = "expected final total",
        [DRAWS_EXPECTED_SCORE] = "expected score",
        [DRAWS_BEST_K] = "smallest k, 0 or more, that gives the highest expected score",
        [DRAWS_SD_TOTAL] = "standard deviation of the final total",
        [DRAWS_SD_DRAWS] = "standard deviation of the number of draws",
        [DRAWS_SD_SCORE] = "standard deviation of the score",
        [DRAWS_WIN] = "probability that the player wins",
        [DRAWS_TIE] = "probability of a tie",
        [DRAWS_LOSE] = "probability that the player loses",
        [DRAWS_BEST_K_AGAINST] = ("smallest k, 0 or more, for which the player's probability of "
                                  "winning less that of losing is highest"),
    };
    return quantities[answer];
}

static void ask_for(struct buffer *out, const struct draws_query *query, enum draws_answer answer)
{
    buffer_add_string(out, " What is the ");
    switch (answer) {
    case DRAWS_EXACTLY:
    case DRAWS_NATURAL:
        buffer_format(out,
                      "probability that the game is won with a final total of exactly %" PRIu64,
                      query->game->n);
        if (answer == DRAWS_NATURAL)
            buffer_add_string(out, ", and with exactly two values held by then, equal or not");
        break;
    case DRAWS_CHANCE:
        ask_about_event(out, query->event);
        break;
    case DRAWS_TOTAL_AT_PERCENTILE:
    case DRAWS_DRAWS_AT_PERCENTILE:
        buffer_format(out,
                      "smallest whole number x for which the %s is at most x with a probability of "
                      "at least %u%%",
                      answer == DRAWS_TOTAL_AT_PERCENTILE ? "final total" : "number of draws",
                      query->percentile);
        break;
    default:
        buffer_add_string(out, name_quantity(answer));
    }
    buffer_add_byte(out, '?');
}

static void ask_about_end(struct buffer *out, const struct draws_query *query,
                          enum draws_answer answer)
{
    const unsigned of_score = BIT(DRAWS_EXPECTED_SCORE) | BIT(DRAWS_SD_SCORE) | BIT(DRAWS_BEST_K);
    const unsigned of_winning = of_score | BIT(DRAWS_PROBABILITY) | BIT(DRAWS_FRACTION) |
                                BIT(DRAWS_BUST) | BIT(DRAWS_EXACTLY) | BIT(DRAWS_NATURAL);
    if (bits_have(of_winning, (int)answer))
        tell_of_winning(out, query->game);
    if (bits_have(of_score, (int)answer))
        buffer_add_string(out, " A game that is won scores its final total, and a loss scores 0.");
    ask_for(out, query, answer);
}

void ask_about_draws(struct buffer *out, const struct draws_query *query, struct text faces,
                     enum draws_answer answer)
{
    const struct draws_game *game = query->game;
    if (game->decks > 0)
        tell_of_deck(out, game);
    else
        tell_of_die(out, faces);
    const bool is_about_rival = bits_have(RIVAL_ANSWERS, (int)answer);
    if (!is_about_rival)
        tell_of_other_hand(out, game);
    tell_of_start(out, game);
    tell_of_stopping(out, game, answer);
    if (is_about_rival)
        tell_of_rival(out, query->rival);
    ask_about_end(out, query, answer);
}

void ask_about_fair_draws(struct buffer *out, uint64_t n, uint64_t k, uint64_t max_pts,
                          enum draws_answer answer)
{
    const struct draws_game game = {.faces = &(struct faces){0}, .k = k, .n = n};
    buffer_format(out,
                  "In a game, each draw is independent of the others, and is a whole number from 1 "
                  "to %" PRIu64 ", all equally likely.",
                  max_pts);
    tell_of_start(out, &game);
    tell_of_stopping(out, &game, answer);
    ask_about_end(out, &(struct draws_query){.game = &game}, answer);
}

void tell_of_seats(struct buffer *out, uint64_t players, uint64_t base, uint64_t start)
{
    buffer_format(
        out, "A circle has %" PRIu64 " player%s, in seats numbered %" PRIu64 " to %" PRIu64 ".",
        players, plural(players), base, base + players - 1);
    buffer_add_string(out, " They count round the circle in the order of their seats, the first "
                           "seat following the last, for as many laps as it takes.");
    buffer_format(out, " The count starts with seat %" PRIu64 ", who says 1.", start);
}

static void tell_of_removal(struct buffer *out, struct text interval)
{
    buffer_format(
        out,
        " The player who says %.*s is removed and counts no more, and the next remaining player "
        "starts again from 1. This goes on until only one player, the survivor, is left.",
        TEXT_FORMAT(interval));
}

void tell_of_interval(struct buffer *out, uint64_t interval)
{
    char digits[MAX_DIGITS];
    tell_of_removal(out, text_between(digits, write_digits(digits, interval)));
}

void tell_of_unknown_interval(struct buffer *out)
{
    tell_of_removal(out, TEXT("m"));
}
