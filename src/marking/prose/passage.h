/*
 * The values in a passage. A number is one only if words, punctuation or an equals sign stand on
 * both its sides. A list is a run of numbers that no word interrupts.
 */
#pragma once

#include "marking/prose/literal.h"

/* Of two values, the one that ranks higher is the claim, or else the later. */
enum rank {
    RANK_NONE,
    RANK_FORMULA, /* no value, but what a cue leads to; its text is the whole passage */
    RANK_LONE_ITEM,
    RANK_IN_BRACKETS,
    RANK_PLAIN
};

struct found_value {
    enum rank rank;
    struct text text;       /* in the passage */
    struct literal literal; /* unless it is a list */
};

struct found_value passage_find_last(struct text passage, bool is_list);

/* The one value that a box holds, beside any words, or after its last equals sign. */
struct found_value passage_find_boxed(struct text box, bool is_list);

enum cue {
    CUE_WORD,   /* "answer", which needs "is" or a colon after it */
    CUE_TAG,    /* <answer> */
    CUE_HASHES, /* ####, which may also begin a heading */
};

/* The value that comes straight after the cue, where the passage begins. */
struct found_value passage_find_cued(struct text passage, enum cue cue, bool is_list);
