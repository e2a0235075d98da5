/* Right and wrong claims, counted for each group of rows. */
#pragma once

#include "base/map.h"
#include "scores/grouping.h"

struct counts {
    uint64_t rows, ok, wrong, bad;
};

/* These are kept on disk, so their numbers must stay. */
enum mark_kind {
    MARK_OF_REPLY,
    MARK_OF_BLANK,   /* which yields to any other */
    MARK_OF_FAILURE, /* of a request: it shows only that its set was asked */
    MARK_ELSEWHERE,  /* in another group: it shows only that its question is not missing */
};

/* What one reply gained. */
struct mark {
    uint32_t question;
    uint32_t ok, claims;
    enum mark_kind kind;
};
struct group {
    struct buffer cells; /* packed */
    struct counts counts;

    /* With questions. */
    ARRAY(struct mark) marks;
    uint64_t from_question; /* a bit for each cell that all of those took from their question */
    uint64_t asked;         /* the questions that it should reply to; missing.c counts them */
    bool is_stand_in;       /* for others, and so not shown unless it has rows or misses some */
};

/* All zeros is empty. */
struct scores {
    ARRAY(struct group_label) labels; /* once an input is done with */
    ARRAY(struct group) groups;       /* in the order of their first rows */
    struct map by_cells;              /* with no letter case */
    size_t cells_size;                /* of all the groups */
    struct buffer scratch, caseless;
    struct pool pool;
};

/* Packs the cells that all the spellings of a group's have in common. */
void cells_pack_caseless(struct buffer *out, struct text cells);

/* The group is added if it is new. It stays in its place until another is. */
struct group *scores_find_group(struct scores *scores, struct text cells);

/* The same, for a caller that has packed them with no letter case already. */
struct group *scores_find_caseless(struct scores *scores, struct text cells, struct text caseless);

void group_add_mark(struct group *group, struct mark mark, uint64_t from_question);

/* Fails once there are too many groups. */
bool scores_check_size(const struct scores *scores, struct error *error);

/* Gives them the labels of the columns, unless they have some. */
void scores_label(struct scores *scores, const struct grouping *grouping);

/* An input's scores as bytes to keep, and adding those to others. Any bytes are safe to add. */
void scores_pack(const struct scores *scores, struct buffer *out);
void scores_add_packed(struct scores *scores, struct text packed, const struct bank *bank);

void scores_clear(struct scores *scores);
