/* The kinds of argument. */
#include <stdlib.h>

#include "solver/solver.h"
#include "solver/value/die.h"
#include "solver/value/hand.h"

static bool check_die(struct text text, struct error *error)
{
    struct die *die = die_read(text, error);
    if (!die)
        return false;
    free(die);
    return true;
}

static bool check_hand(struct text text, struct error *error)
{
    struct hand hand;
    return hand_read(text, &hand, error);
}

const struct argument_kind whole_argument = {.is_text = false};

const struct argument_kind die_argument = {
    .is_text = true,
    .check = check_die,
    .examples = "such as 2d6, d{1..9 10:4}, pig or standard",
};

const struct argument_kind hand_argument = {
    .is_text = true,
    .check = check_hand,
    .examples = "such as 6, or ace 6",
};
