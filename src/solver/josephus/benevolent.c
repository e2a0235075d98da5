#include "solver/josephus/benevolent.h"

#include "solver/josephus/path.h"

struct benevolent_result benevolent_play(struct josephus_circle circle, struct memo_view *memo,
                                         benevolent_observer *observe, void *context)
{
    /* The circle only shrinks, so one walk serves all the rounds, with or without a memo. */
    const struct memo_table *path =
        circle.interval > 2 ? josephus_path(memo, circle.players, circle.interval) : NULL;
    for (uint64_t rounds = 1;; rounds++) {
        const uint64_t survivor = path ? josephus_path_survivor(path, circle.players) + 1
                                       : josephus_survivor(circle, memo);
        if (observe)
            observe(context, circle.players, survivor);
        if (survivor == circle.players)
            return (struct benevolent_result){.rounds = rounds, .finalists = survivor};
        circle.players = survivor;
    }
}
