/* A die's joint distribution, one draw at a time: about draws * goal * faces products. */
#pragma once

#include "solver/draws/joint.h"

const struct joint *dice_joint(const struct draws_game *game, unsigned bits);
uint64_t dice_joint_steps(const struct draws_game *game, unsigned bits);

/*
 * The length of its numbers, and a key for all that shapes it, for what is made from a joint
 * distribution.
 */
size_t dice_joint_limbs(const struct draws_game *game, unsigned bits);
struct memo_key dice_name_joint(struct game_name *name, const void *key_owner,
                                const struct draws_game *game, size_t limbs);

/*
 * True if zeros can make a game last until max_draws, and that is not so rare that the variance of
 * its draws can do without it. docs/algorithms.md derives the bound.
 */
bool dice_zeros_meet_cut(const struct draws_game *game);
