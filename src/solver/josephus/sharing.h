/* Answers that many rows over one circle, or one number of players, can work out together. */
#pragma once

#include "solver/josephus/josephus.h"

/* As josephus_removed() and josephus_removed_at(), but from the whole order once that pays. */
uint64_t josephus_share_removed(struct josephus_circle circle, uint64_t turn,
                                struct memo_view *memo);
uint64_t josephus_share_removed_at(struct josephus_circle circle, uint64_t seat,
                                   struct memo_view *memo);

/*
 * Finds the least interval at which `seat` survives. False if the games up to it would take over
 * `max_steps` with no memo; `*interval` is then the first that was not tried.
 */
bool josephus_least_interval(uint64_t players, uint64_t seat, uint64_t max_steps,
                             struct memo_view *memo, uint64_t *interval);
