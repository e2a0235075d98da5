/*
 * What a game's joint distribution tells of its number of draws. Each result has the joint's limbs.
 */
#pragma once

#include "solver/draws/joint.h"

/* The event has a number of draws. */
void lengths_get_chance(struct floats chance, const struct joint *joint,
                        const struct draws_game *game, struct draws_event event);

/* The chance of more than so many. */
void lengths_get_tail(struct floats chance, const struct joint *joint,
                      const struct draws_game *game, uint64_t draws);

/* The most that any game takes. False if there is no end to them. */
bool lengths_find_greatest(const struct joint *joint, const struct draws_game *game,
                           uint64_t *draws);

/* Turns the variance of the draws that are not 0, which have that mean, into that of them all. */
void lengths_add_waits(struct floats variance, struct floats mean, const struct draws_game *game);

void lengths_get_deviation(struct floats deviation, const struct joint *joint,
                           const struct draws_game *game);

/* The work of that, once there is a joint distribution. */
uint64_t lengths_deviation_steps(const struct draws_game *game, unsigned bits);
