/* The descriptor of the Josephus problem, with seats as the user numbers them. */
#include <inttypes.h>

#include "solver/josephus/order.h"
#include "solver/josephus/sharing.h"
#include "solver/josephus/spared.h"
#include "solver/puzzle.h"
#include "solver/puzzles/page.h"
#include "solver/puzzles/questions.h"

enum { PLAYERS, INTERVAL, BASE, START, TURN, SEAT, SPARED };
enum { SURVIVOR, REMOVED, REMOVED_AT, ORDER, LEAST_INTERVAL };
enum { SLOW_SEARCH_PLAYERS = 1000, SLOW_SPARED_COUNT = 12, SLOW_ORDER_PLAYERS = 50000 };
enum { MAX_LISTED_PLAYERS = 100, CHEAP_GAME_STEPS = 10000000 };

#define SEAT_ANSWERS (BIT(REMOVED_AT) | BIT(LEAST_INTERVAL))

static struct josephus_circle circle_of(const struct query *query)
{
    return (struct josephus_circle){.players = query_whole(query, PLAYERS),
                                    .interval = query_whole(query, INTERVAL)};
}

/* How many seats the count's start lies past the first. */
static uint64_t rotation_of(const struct query *query)
{
    if (!query_has(query, START))
        return 0;
    return query_whole(query, START) - query_whole(query, BASE);
}

/* The core numbers the seats from 1, beginning where the count does. */
static uint64_t to_user_seat(const struct query *query, uint64_t seat)
{
    const uint64_t players = query_whole(query, PLAYERS);
    uint64_t index = seat - 1 + rotation_of(query);
    if (index >= players)
        index -= players;
    return index + query_whole(query, BASE);
}

static uint64_t to_core_seat(const struct query *query, uint64_t seat)
{
    const uint64_t players = query_whole(query, PLAYERS);
    return (seat - query_whole(query, BASE) + players - rotation_of(query)) % players + 1;
}

static bool require_seat(const struct query *query, int parameter, struct refusal *refusal)
{
    const uint64_t first = query_whole(query, BASE);
    const uint64_t last = first + query_whole(query, PLAYERS) - 1;
    return require_range(query, parameter, first, last, refusal);
}

/* Hands the core's seats on as the user numbers them. */
struct renumbering {
    uint32_t players, rotation, base;
    list_taker *take;
    void *context;
};

static bool renumber(void *context, uint32_t *seats, size_t count)
{
    const struct renumbering how = *(const struct renumbering *)context;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = seats[i] + how.rotation;
        if (index >= how.players)
            index -= how.players;
        seats[i] = index + how.base;
    }
    return how.take(how.context, seats, count);
}

/* What the list of an order keeps, beside its count. */
enum { LIST_INTERVAL, LIST_ROTATION, LIST_BASE };

static void generate_order(const struct list *list, list_taker *take, void *context)
{
    const struct josephus_circle circle = {.players = list->count,
                                           .interval = list->arguments[LIST_INTERVAL]};
    struct renumbering how = {
        .players = (uint32_t)list->count,
        .rotation = (uint32_t)list->arguments[LIST_ROTATION],
        .base = (uint32_t)list->arguments[LIST_BASE],
        .take = take,
        .context = context,
    };
    josephus_order(circle, renumber, &how);
}

static struct list order_of(const struct query *query)
{
    struct list order = {.generate = generate_order, .count = query_whole(query, PLAYERS)};
    order.arguments[LIST_INTERVAL] = query_whole(query, INTERVAL);
    order.arguments[LIST_ROTATION] = rotation_of(query);
    order.arguments[LIST_BASE] = query_whole(query, BASE);
    return order;
}

static bool solve_order(const struct query *query, struct value *order, struct refusal *refusal)
{
    const uint64_t players = query_whole(query, PLAYERS);
    if (players > MAX_ORDERED_PLAYERS)
        return refuse(refusal, NOT_FOUND, "order is past its limit of 10,000,000 players");
    if (players >= SLOW_ORDER_PLAYERS)
        query_announce_slow_work(query);
    value_set_list(order, order_of(query));
    return require_steps(query, players, refusal);
}

static bool solve_least_interval(const struct query *query, struct value *interval,
                                 struct refusal *refusal)
{
    const struct josephus_group group = {
        .players = query_whole(query, PLAYERS),
        .first = to_core_seat(query, query_whole(query, SEAT)),
        .count = query_whole(query, SPARED),
    };
    if (!require_range(query, SPARED, 1, group.players, refusal))
        return false;
    if (group.players >= SLOW_SEARCH_PLAYERS || group.count >= SLOW_SPARED_COUNT)
        query_announce_slow_work(query);

    uint64_t least;
    const uint64_t steps = query->options.max_steps;
    const bool is_found = group.count == 1
                              ? josephus_least_interval(group.players, group.first, steps,
                                                        query->options.memo, &least)
                              : josephus_spare_group(group, steps, query->options.memo, &least);
    if (!is_found)
        return refuse(refusal, NOT_FOUND,
                      "no interval below %" PRIu64 " saves the seat%s, and max_steps is %" PRIu64,
                      least, plural(group.count), steps);
    value_set_whole(interval, least);
    return true;
}

/* For the arguments whose ranges depend on the circle. */
static bool check_arguments(const struct query *query, struct refusal *refusal)
{
    if (query_has(query, START) && !require_seat(query, START, refusal))
        return false;
    if (query_wants(query, REMOVED) &&
        !require_range(query, TURN, 1, query_whole(query, PLAYERS), refusal))
        return false;
    if (query->wanted & SEAT_ANSWERS)
        return require_seat(query, SEAT, refusal);
    return true;
}

/* The longest walk sets the cost. A seat may stay until the last turn. */
static bool require_walk(const struct query *query, struct refusal *refusal)
{
    const struct josephus_circle circle = circle_of(query);
    if (query_wants(query, SURVIVOR) || query_wants(query, REMOVED_AT))
        return require_steps(query, josephus_steps(circle, circle.players), refusal);
    if (query_wants(query, REMOVED))
        return require_steps(query, josephus_steps(circle, query_whole(query, TURN)), refusal);
    return true;
}

static void solve_by_walking(const struct query *query, struct value *answers)
{
    const struct josephus_circle circle = circle_of(query);
    if (query_wants(query, SURVIVOR)) {
        const uint64_t seat = josephus_survivor(circle, query->options.memo);
        value_set_whole(&answers[SURVIVOR], to_user_seat(query, seat));
    }
    if (query_wants(query, REMOVED)) {
        const uint64_t seat =
            josephus_share_removed(circle, query_whole(query, TURN), query->options.memo);
        value_set_whole(&answers[REMOVED], to_user_seat(query, seat));
    }
    if (query_wants(query, REMOVED_AT)) {
        const uint64_t seat = to_core_seat(query, query_whole(query, SEAT));
        value_set_whole(&answers[REMOVED_AT],
                        josephus_share_removed_at(circle, seat, query->options.memo));
    }
}

static bool solve(const struct query *query, struct value *answers, struct refusal *refusal)
{
    if (!check_arguments(query, refusal) || !require_walk(query, refusal))
        return false;
    if (query_wants(query, ORDER) && !solve_order(query, &answers[ORDER], refusal))
        return false;
    if (query_wants(query, LEAST_INTERVAL) &&
        !solve_least_interval(query, &answers[LEAST_INTERVAL], refusal))
        return false;
    solve_by_walking(query, answers);
    return true;
}

/* The order of removal on a page, which has room for the `head` first turns and the `tail` last. */
struct listing {
    struct page *page;
    uint64_t players, head, tail, turn;
};

/* For a middling circle: all its seats, ten to a line. */
static void list_seat_among_ten(const struct listing *listing, uint64_t seat)
{
    struct buffer *out = &listing->page->text;
    if (listing->turn % 10 == 1)
        buffer_format(out, "  from turn %3" PRIu64 ":", listing->turn);
    buffer_format(out, " %4" PRIu64, seat);
    if (listing->turn % 10 == 0 || listing->turn == listing->players)
        buffer_add_byte(out, '\n');
}

static void list_seat_on_own_line(const struct listing *listing, uint64_t seat)
{
    const int width = page_number_width(listing->players, 1);
    const char *remark = listing->turn == listing->players ? "  the survivor" : "";
    buffer_format(&listing->page->text, "  turn %*" PRIu64 "  seat %*" PRIu64 "%s\n", width,
                  listing->turn, width, seat, remark);
    if (listing->turn == listing->head && listing->players > PAGE_ROWS)
        page_gap(listing->page, listing->players - listing->head - listing->tail, "turn");
}

static void list_seat(struct listing *listing, uint64_t seat)
{
    listing->turn++;
    if (listing->players > PAGE_ROWS && listing->players <= MAX_LISTED_PLAYERS)
        list_seat_among_ten(listing, seat);
    else if (listing->turn <= listing->head || listing->players - listing->turn < listing->tail)
        list_seat_on_own_line(listing, seat);
}

static bool list_seats(void *listing, const uint32_t *seats, size_t count)
{
    for (size_t i = 0; i < count; i++)
        list_seat(listing, seats[i]);
    return true;
}

/* Each late turn costs a whole game, so the survivor has company only if that is cheap. */
static uint64_t count_late_turns(const struct query *query)
{
    const struct josephus_circle circle = circle_of(query);
    const uint64_t steps = josephus_steps(circle, circle.players);
    if (steps > query->options.max_steps)
        return 0;
    return steps > CHEAP_GAME_STEPS ? 1 : PAGE_ROWS / 2;
}

/* For a circle that is too large to play out. */
static void list_by_walking(const struct query *query, struct listing *listing)
{
    const struct josephus_circle circle = circle_of(query);
    listing->tail = count_late_turns(query);
    while (listing->turn < circle.players) {
        const uint64_t turn = listing->turn + 1;
        const uint64_t seat = turn == circle.players
                                  ? josephus_survivor(circle, query->options.memo)
                                  : josephus_removed(circle, turn);
        list_seat(listing, to_user_seat(query, seat));
        if (turn == listing->head)
            listing->turn = circle.players - listing->tail;
    }
}

static void explain(const struct query *query, struct page *page)
{
    if (!query_has(query, INTERVAL) || !check_arguments(query, &(struct refusal){0}))
        return;
    buffer_format(&page->text,
                  "\nThe seats in the order of removal, counting from seat %" PRIu64 ":\n",
                  to_user_seat(query, 1));
    struct listing listing = {.page = page,
                              .players = query_whole(query, PLAYERS),
                              .head = PAGE_ROWS / 2,
                              .tail = PAGE_ROWS / 2};
    if (listing.players > MAX_ORDERED_PLAYERS) {
        list_by_walking(query, &listing);
        return;
    }
    const struct list order = order_of(query);
    order.generate(&order, list_seats, &listing);
}

static bool ask(const struct query *query, struct buffer *out, struct refusal *refusal)
{
    if (!check_arguments(query, refusal))
        return false;
    const int answer = query->options.main_answer;
    tell_of_seats(out, query_whole(query, PLAYERS), query_whole(query, BASE),
                  to_user_seat(query, 1));
    if (answer == LEAST_INTERVAL)
        tell_of_unknown_interval(out);
    else
        tell_of_interval(out, query_whole(query, INTERVAL));
    if (answer == REMOVED || answer == REMOVED_AT)
        buffer_add_string(
            out,
            " The first removal is turn 1, and the survivor counts as removed on the last turn.");
    if (answer == SURVIVOR)
        buffer_add_string(out, " What is the survivor's seat?");
    else if (answer == REMOVED)
        buffer_format(out, " Which seat is removed on turn %" PRIu64 "?", query_whole(query, TURN));
    else if (answer == REMOVED_AT)
        buffer_format(out, " On which turn is seat %" PRIu64 " removed?", query_whole(query, SEAT));
    else if (answer == ORDER)
        buffer_add_string(out, " List all the seats in the order of their removal, with the "
                               "survivor's last, separated by spaces.");
    else if (query_whole(query, SPARED) > 1)
        buffer_format(out,
                      " What is the least whole number m, from 1 up, for which the last %" PRIu64
                      " players left are those in that many seats in a row round the circle, "
                      "beginning with seat %" PRIu64 "?",
                      query_whole(query, SPARED), query_whole(query, SEAT));
    else
        buffer_format(out,
                      " What is the least whole number m, from 1 up, for which the survivor is in "
                      "seat %" PRIu64 "?",
                      query_whole(query, SEAT));
    return true;
}

static const struct parameter parameters[] = {
    [PLAYERS] = {.name = "players",
                 .aliases = {"n", "total_players"},
                 .summary = "the size of the circle",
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
                  .unused_by = BIT(LEAST_INTERVAL)},
    [BASE] = {.name = "base",
              .near_names = "index base,zero based,zero indexed",
              .summary = "the first seat's number",
              .kind = &whole_argument,
              .most = 1,
              .is_optional = true,
              .by_default = {.is_given = true, .whole = 1}},
    [START] =
        {.name = "start",
         .near_names =
             "start seat,starting seat,first seat,start position,starting position,start index",
         .summary = "the seat counted as one, if not the first",
         .kind = &whole_argument,
         .most = MAX_ARGUMENT,
         .is_optional = true},
    [TURN] = {.name = "turn",
              .summary = "a turn, up to players",
              .kind = &whole_argument,
              .least = 1,
              .most = MAX_ARGUMENT,
              .unused_by = ~BIT(REMOVED)},
    [SEAT] = {.name = "seat",
              .summary = "a seat",
              .kind = &whole_argument,
              .most = MAX_ARGUMENT,
              .unused_by = ~SEAT_ANSWERS},
    [SPARED] = {.name = "spared",
                .summary = "so many seats, from seat on, must be left last",
                .kind = &whole_argument,
                .least = 1,
                .most = MAX_ARGUMENT,
                .is_optional = true,
                .by_default = {.is_given = true, .whole = 1},
                .unused_by = ~BIT(LEAST_INTERVAL)},
};

#define BASE_HINT "they may number the seats differently: base, 0 or 1, is the first seat's number"

static const struct answer answers[] = {
    [SURVIVOR] = {.name = "survivor",
                  .summary = "the last seat left",
                  .kind = &whole_answer,
                  .off_by_one_hint = BASE_HINT},
    [REMOVED] = {.name = "removed",
                 .summary = "the seat removed at turn",
                 .kind = &whole_answer,
                 .off_by_one_hint = BASE_HINT},
    [REMOVED_AT] = {.name = "removed_at",
                    .summary = "the turn at which seat is removed",
                    .kind = &whole_answer},
    [ORDER] = {.name = "order",
               .summary = "all the seats, in the order of removal",
               .kind = &list_answer,
               .off_by_one_hint = BASE_HINT,
               .is_extra = true},
    [LEAST_INTERVAL] = {.name = "least_interval",
                        .summary = "the least interval at which seat survives",
                        .kind = &whole_answer,
                        .is_extra = true},
};

const struct puzzle josephus_puzzle = {
    .name = "josephus",
    .summary = "remove every interval-th player from a circle",
    PUZZLE_TABLES(parameters, answers),
    .solve = solve,
    .explain = explain,
    .ask = ask,
    .counts_steps = true,
};
