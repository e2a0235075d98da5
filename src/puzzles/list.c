#include "puzzles/puzzle.h"

extern const struct puzzle new21_puzzle, josephus_puzzle, benevolent_puzzle, dice_puzzle,
    cards_puzzle;

const struct puzzle *const puzzles[] = {&new21_puzzle, &josephus_puzzle, &benevolent_puzzle,
                                        &dice_puzzle,  &cards_puzzle,    NULL};
