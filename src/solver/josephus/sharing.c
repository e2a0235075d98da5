#include "solver/josephus/sharing.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "solver/josephus/order.h"

/* A walk shorter than the first is as quick as the memo. The second is what the order costs. */
enum { MIN_SHARED_STEPS = 256, ORDER_STEPS_PER_PLAYER = 3 };

/* The reach of a circle's table says what it holds. */
enum { STEPS_SPENT, WHOLE_ORDER };

static const char order_owner[] = "order", intervals_owner[] = "intervals";

/* The seat for each turn, and then the turn for each seat, all counted from 0. */
struct recorder {
    uint32_t *seats, *turns, turn;
};

static bool record(void *context, uint32_t *seats, size_t count)
{
    struct recorder *recorder = context;
    for (size_t i = 0; i < count; i++) {
        recorder->turns[seats[i]] = recorder->turn;
        recorder->seats[recorder->turn++] = seats[i];
    }
    return true;
}

/* Rows walk alone until they have spent what the order costs, so it at most doubles their time. */
static const uint32_t *find_order(struct josephus_circle circle, uint64_t steps,
                                  struct memo_view *memo)
{
    const size_t size = 2 * circle.players * sizeof(uint32_t);
    if (steps < MIN_SHARED_STEPS || circle.players > MAX_ORDERED_PLAYERS ||
        size > 8 * memo_table_allowance(memo))
        return NULL;
    const struct memo_key key = {.owner = order_owner, .bytes = BYTES_OF(circle)};
    const struct memo_table *known = memo_find(memo, key, WHOLE_ORDER);
    if (known && known->reach == WHOLE_ORDER)
        return (const uint32_t *)known->contents;
    if (!known) {
        struct memo_table *tab = memo_table_create(key, STEPS_SPENT, sizeof(uint64_t));
        atomic_init((_Atomic uint64_t *)tab->contents, steps);
        memo_keep(memo, tab);
        return NULL;
    }
    /* The count goes back to 0, in case the order finds no room in the memo. */
    _Atomic uint64_t *spent = (_Atomic uint64_t *)known->contents;
    const uint64_t spent_before = atomic_fetch_add(spent, steps);
    if (spent_before + steps < ORDER_STEPS_PER_PLAYER * circle.players)
        return NULL;
    *spent = 0;
    struct memo_table *table = memo_table_create(key, WHOLE_ORDER, size);
    uint32_t *order = (uint32_t *)table->contents;
    josephus_order(circle, record,
                   &(struct recorder){.seats = order, .turns = order + circle.players});
    memo_keep(memo, table);
    return order;
}

uint64_t josephus_share_removed(struct josephus_circle circle, uint64_t turn,
                                struct memo_view *memo)
{
    const uint32_t *order =
        turn < MIN_SHARED_STEPS ? NULL : find_order(circle, josephus_steps(circle, turn), memo);
    return order ? order[turn - 1] + 1 : josephus_removed(circle, turn);
}

uint64_t josephus_share_removed_at(struct josephus_circle circle, uint64_t seat,
                                   struct memo_view *memo)
{
    /* Half the seats are gone by the middle of the game. */
    const uint32_t *order =
        find_order(circle, josephus_steps(circle, circle.players / 2 + 1), memo);
    return order ? order[circle.players + seat - 1] + 1 : josephus_removed_at(circle, seat);
}

/* What an interval gives, and the steps for it and all below it. */
struct trial {
    uint64_t survivor, steps;
};

/* The trials of the intervals from 1 on: those that the memo had, and then new ones. */
struct trials {
    const struct trial *known;
    size_t known_count;
    ARRAY(struct trial) new;
};

static void keep_trials(const struct trials *trials, struct memo_key key, struct memo_view *memo)
{
    const size_t count = trials->known_count + trials->new.count;
    struct memo_table *table = memo_table_create(key, count, count * sizeof(struct trial));
    struct trial *all = (struct trial *)table->contents;
    for (size_t i = 0; i < trials->known_count; i++)
        all[i] = trials->known[i];
    memcpy(all + trials->known_count, trials->new.items, trials->new.count * sizeof *all);
    memo_keep(memo, table);
}

/* Turns the trial of one interval into that of the next. False if that would pass `max_steps`. */
static bool try_next(struct trial *trial, struct josephus_circle circle, uint64_t max_steps)
{
    const uint64_t steps = josephus_steps(circle, circle.players) + 1;
    if (steps > max_steps - trial->steps)
        return false;
    trial->steps += steps;
    trial->survivor = josephus_removed(circle, circle.players);
    return true;
}

bool josephus_least_interval(uint64_t players, uint64_t seat, uint64_t max_steps,
                             struct memo_view *memo, uint64_t *interval)
{
    const struct memo_key key = {.owner = intervals_owner, .bytes = BYTES_OF(players)};
    const struct memo_table *table = memo_find(memo, key, 0);
    struct trials trials = {0};
    if (table) {
        trials.known = (const struct trial *)table->contents;
        trials.known_count = table->reach;
    }

    struct trial trial = {0};
    struct josephus_circle circle = {.players = players, .interval = 1};
    for (; circle.interval <= trials.known_count; circle.interval++) {
        trial = trials.known[circle.interval - 1];
        if (trial.steps > max_steps || trial.survivor == seat) {
            *interval = circle.interval;
            return trial.steps <= max_steps;
        }
    }

    const size_t most_kept = memo_table_allowance(memo) / sizeof(struct trial);
    while (try_next(&trial, circle, max_steps)) {
        if (circle.interval <= most_kept)
            ARRAY_PUSH(trials.new, trial);
        if (trial.survivor == seat)
            break;
        circle.interval++;
    }
    if (trials.new.count > 0)
        keep_trials(&trials, key, memo);
    free(trials.new.items);
    *interval = circle.interval;
    return trial.survivor == seat;
}
