/*
 * Where one seat stands as its circle grows, a player at a time. Every Josephus answer but
 * removed_at is a walk along such a path. Seats count from 0 here, and intervals are at least 2.
 */
#pragma once

#include "solver/josephus/place.h"
#include "solver/memo.h"

/* The seat that `from` becomes in a circle of `players`. */
uint64_t josephus_walk(struct josephus_place from, uint64_t players, uint64_t interval);

/* About how many steps that walk takes. Integers only, so that every machine agrees. */
uint64_t josephus_walk_steps(uint64_t from_players, uint64_t players, uint64_t interval);

/* Checkpoints on the survivor's path, as far as `players`. */
const struct memo_table *josephus_path(struct memo_view *memo, uint64_t players, uint64_t interval);

/* The survivor of any circle within the reach of `path`. */
uint64_t josephus_path_survivor(const struct memo_table *path, uint64_t players);
