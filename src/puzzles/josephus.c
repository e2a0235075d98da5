/* The descriptor of the Josephus problem, with seats as the user numbers them. */
#include "core/josephus/josephus.h"

#include <inttypes.h>

#include "puzzles/puzzle.h"

enum { PLAYERS, INTERVAL, BASE, START, TURN, SEAT };
enum { SURVIVOR, REMOVED, REMOVED_AT };

static struct josephus_circle circle_of(const struct query *query)
{
    return (struct josephus_circle){query->wholes[PLAYERS], query->wholes[INTERVAL]};
}

/* How many seats the count's start lies past the first. */
static uint64_t rotation_of(const struct query *query)
{
    const uint64_t *given = query->wholes;
    return given[START] == NO_ARGUMENT ? 0 : given[START] - given[BASE];
}

/* The core numbers the seats from 1, beginning where the count does. */
static uint64_t to_user_seat(const struct query *query, uint64_t seat)
{
    const uint64_t players = query->wholes[PLAYERS], index = seat - 1 + rotation_of(query);
    return index - (index >= players ? players : 0) + query->wholes[BASE];
}

static uint64_t to_core_seat(const struct query *query, uint64_t seat)
{
    const uint64_t players = query->wholes[PLAYERS];
    return (seat - query->wholes[BASE] + players - rotation_of(query)) % players + 1;
}

static bool require_seat(const struct query *query, int parameter, struct refusal *refusal)
{
    const uint64_t first = query->wholes[BASE];
    return query->wholes[parameter] == NO_ARGUMENT ||
           require_range(query, parameter, first, first + query->wholes[PLAYERS] - 1, refusal);
}

static bool solve(const struct query *query, struct value *answers, struct refusal *refusal)
{
    const struct josephus_circle circle = circle_of(query);
    const uint64_t turn = query->wholes[TURN];
    if (!require_seat(query, START, refusal) ||
        (query_wants(query, REMOVED) && !require_range(query, TURN, 1, circle.players, refusal)) ||
        (query_wants(query, REMOVED_AT) && !require_seat(query, SEAT, refusal)))
        return false;

    /* The dearest answer sets the cost. A seat may stay until the last turn. */
    const uint64_t last_turn = query->wanted == ANSWER_BIT(REMOVED) ? turn : circle.players;
    if (!require_steps(query, josephus_steps(circle, last_turn), refusal))
        return false;

    if (query_wants(query, SURVIVOR))
        value_set_whole(&answers[SURVIVOR],
                        to_user_seat(query, josephus_survivor(circle, query->memo)));
    if (query_wants(query, REMOVED))
        value_set_whole(&answers[REMOVED], to_user_seat(query, josephus_removed(circle, turn)));
    if (query_wants(query, REMOVED_AT))
        value_set_whole(&answers[REMOVED_AT],
                        josephus_removed_at(circle, to_core_seat(query, query->wholes[SEAT])));
    return true;
}

static void list_turns(const struct query *query, struct page *page, uint64_t first, uint64_t last)
{
    const struct josephus_circle circle = circle_of(query);
    const int width = page_number_width(circle.players, 1);
    for (uint64_t turn = first; turn <= last; turn++) {
        const bool survives = turn == circle.players;
        const uint64_t seat =
            survives ? josephus_survivor(circle, query->memo) : josephus_removed(circle, turn);
        buffer_format(&page->text, "  turn %*" PRIu64 "  seat %*" PRIu64 "%s\n", width, turn, width,
                      to_user_seat(query, seat), survives ? "  the survivor" : "");
    }
}

/* A small circle fits whole, as a paragraph of seats. */
static void list_all_seats(const struct query *query, struct page *page)
{
    const struct josephus_circle circle = circle_of(query);
    for (uint64_t turn = 1; turn <= circle.players; turn++) {
        if (turn % 10 == 1)
            buffer_format(&page->text, "  from turn %3" PRIu64 ":", turn);
        buffer_format(&page->text, " %4" PRIu64,
                      to_user_seat(query, josephus_removed(circle, turn)));
        if (turn % 10 == 0 || turn == circle.players)
            buffer_add_byte(&page->text, '\n');
    }
}

static void explain(const struct query *query, struct page *page)
{
    const struct josephus_circle circle = circle_of(query);
    buffer_format(&page->text,
                  "\nThe seats in the order of removal, counting from seat %" PRIu64 ":\n",
                  to_user_seat(query, 1));
    if (circle.players <= PAGE_ROWS) {
        list_turns(query, page, 1, circle.players);
    } else if (circle.players <= 100) {
        list_all_seats(query, page);
    } else {
        /* Each late turn costs a whole game, so the survivor has company only if that is cheap. */
        const uint64_t steps = josephus_steps(circle, circle.players);
        const uint64_t head = PAGE_ROWS / 2;
        const uint64_t tail = steps > query->max_steps ? 0 : steps > 10000000 ? 1 : PAGE_ROWS / 2;
        list_turns(query, page, 1, head);
        page_gap(page, circle.players - head - tail, "turn");
        list_turns(query, page, circle.players - tail + 1, circle.players);
    }
}

static const struct parameter parameters[] = {
    [PLAYERS] = {"players", {"n", "total_players"}, "the size of the circle", 1, MAX_ARGUMENT},
    [INTERVAL] = {"interval", {"step"}, "the count at which one goes", 1, MAX_ARGUMENT},
    [BASE] = {"base", {0}, "the first seat's number", 0, 1, true, 1},
    [START] = {"start",
               {0},
               "the seat counted as one, if not the first",
               0,
               MAX_ARGUMENT,
               true,
               NO_ARGUMENT},
    [TURN] =
        {"turn", {0}, "a turn, up to players", 1, MAX_ARGUMENT, .unused_by = ~ANSWER_BIT(REMOVED)},
    [SEAT] = {"seat", {0}, "a seat", 0, MAX_ARGUMENT, .unused_by = ~ANSWER_BIT(REMOVED_AT)},
};

#define BASE_HINT "they may number the seats differently: base, 0 or 1, is the first seat's number"

static const struct answer answers[] = {
    [SURVIVOR] = {"survivor", "the last seat left", &whole_kind, BASE_HINT},
    [REMOVED] = {"removed", "the seat removed at turn", &whole_kind, BASE_HINT},
    [REMOVED_AT] = {"removed_at", "the turn at which seat is removed", &whole_kind},
};

const struct puzzle josephus_puzzle = {"josephus",
                                       "remove every interval-th player from a circle",
                                       PUZZLE_TABLES(parameters, answers),
                                       solve,
                                       explain,
                                       .counts_steps = true};
