/* Replies beside their questions: finding those, and showing their cells in the result. */
#pragma once

#include "engine/bank.h"
#include "engine/settings.h"

/* Sets `columns->join`, once the keys and the claims have their columns. */
void join_match(struct columns *columns, const struct settings *settings);

/* True if the cells, as the input has them, reply to some question. */
bool join_has_question(const struct columns *columns, struct cells cells);

/* Unpacks the question that has the row's key, or gives the row a reason. */
bool join_find_question(const struct columns *columns, struct result_row *row,
                        struct question_key key, struct question *question);

/* A parameter for which the row has another value than its question gave, or NOT_FOUND. */
int join_find_edited(const struct columns *columns, const struct result_row *row,
                     const struct question *question, const struct binding *binding,
                     const struct query *query);

/* One thread's working memory. All zeros is empty. */
struct joined {
    ARRAY(struct result_row) rows;
    ARRAY(struct text) cells;
    struct buffer types;
};

void joined_clear(struct joined *joined);

/* The same batch, with the cells that its `questions` add. It lasts until the next call. */
struct batch join_lay_out(struct joined *joined, const struct columns *columns, struct batch batch,
                          const struct question *questions);
