/* All the puzzles. */
#include "base/name.h"
#include "solver/puzzle.h"

extern const struct puzzle new21_puzzle, josephus_puzzle, benevolent_puzzle, dice_puzzle,
    cards_puzzle;

const struct puzzle *const puzzles[] = {&new21_puzzle, &josephus_puzzle, &benevolent_puzzle,
                                        &dice_puzzle,  &cards_puzzle,    NULL};

const struct puzzle *puzzle_find(struct text name)
{
    for (size_t i = 0; puzzles[i]; i++) {
        const struct text own_name = text_of(puzzles[i]->name);
        /* The first test is only the quicker. */
        if (text_equal(name, own_name) || name_matches(name, own_name))
            return puzzles[i];
    }
    return NULL;
}
