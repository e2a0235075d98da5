#include "solver/josephus/josephus.h"

#include "base/wide.h"
#include "solver/josephus/path.h"

/* A short walk at an interval that is unlikely to come again would only clutter the memo. */
static bool is_worth_remembering(struct josephus_circle circle)
{
    return circle.interval <= 4096 || circle.players >= 256;
}

/* At an interval of 2, it is the players' bits, rotated left by one. */
static uint64_t classic_survivor(uint64_t players)
{
    const uint64_t highest_bit = UINT64_C(1) << (bit_length(players) - 1);
    return 2 * (players - highest_bit) + 1;
}

uint64_t josephus_survivor(struct josephus_circle circle, struct memo_view *memo)
{
    const uint64_t players = circle.players;
    if (circle.interval == 2)
        return classic_survivor(players);
    if (circle.interval == 1 || !memo->memo || !is_worth_remembering(circle))
        return josephus_removed(circle, players);
    return josephus_path_survivor(josephus_path(memo, players, circle.interval), players) + 1;
}

uint64_t josephus_removed(struct josephus_circle circle, uint64_t turn)
{
    if (circle.interval == 1)
        return turn;
    const uint64_t left = circle.players - turn + 1;
    const struct josephus_place first_to_go = {.players = left,
                                               .seat = (circle.interval - 1) % left};
    return josephus_walk(first_to_go, circle.players, circle.interval) + 1;
}

uint64_t josephus_removed_at(struct josephus_circle circle, uint64_t seat)
{
    /* `place` is the seat's distance from where the count begins, among those `left`. */
    uint64_t left = circle.players;
    uint64_t place = seat;
    for (;; left--) {
        if (place >= circle.interval) {
            left -= place / circle.interval;
            place %= circle.interval;
            if (place == 0)
                return circle.players - left;
        }
        const uint64_t next =
            circle.interval <= left ? circle.interval : (circle.interval - 1) % left + 1;
        if (next == place)
            return circle.players - left + 1;
        place = place < next ? place + left - next : place - next;
    }
}

uint64_t josephus_steps(struct josephus_circle circle, uint64_t turn)
{
    if (circle.interval == 1)
        return 0;
    return josephus_walk_steps(circle.players - turn + 1, circle.players, circle.interval);
}
