/* What scores_by names, and the cells that put a row or a question into its group. */
#pragma once

#include "job/input.h"
#include "marking/bank.h"
#include "marking/claims.h"
#include "marking/roster.h"

/* With questions, a group has a bit for each of its cells. */
enum { MAX_GROUP_COLUMNS = 64 };

enum group_source { BY_CELL, BY_RESULT, BY_CLAIM_NAME, BY_STEM, BY_DIR, BY_ROSTER };

/* What the table of scores needs to know of a column that it is grouped by. */
struct group_label {
    struct text name;
    int bank_column; /* if questions have it too; or NOT_FOUND */
    bool is_magnitude;
    bool needs_row; /* it is an answer or a verdict, which a missing question does not have */
};

struct group_column {
    struct group_label label;
    enum group_source source;
    int column; /* of the input, the result or the roster, as the source says; or NOT_FOUND */
};

struct grouping {
    ARRAY(struct group_column) by;
    int id_column; /* of a reply */
};

/* Comes once the result has its columns. */
void grouping_match(const struct task_input *input, struct matcher *matcher);
const struct grouping *grouping_of(const struct columns *columns);

/* A row, with all that its group may depend on. */
struct grouped_row {
    const struct task_input *input;
    const struct columns *columns;
    const struct grouping *grouping;
    const struct claims *claims;
    const struct service_columns *service; /* or NULL */
    const struct result_row *row;
    const struct question *question; /* NULL unless it is a reply that has found one */
    const struct roster_row *sender; /* if there is a roster */
    const struct claim *claim;
};

/* Packs the group's cells. Returns a bit for each that is the question's, and not the reply's. */
uint64_t grouping_pack_cells(struct buffer *out, const struct grouped_row *grouped);

/* Packs the cell that a question has under a label with a bank column. */
void grouping_pack_cell_of_question(struct buffer *out, const struct group_label *label,
                                    const struct question *question);

/* Packs the cells of the group that all of an input's rows are in. False if they may differ. */
bool grouping_pack_whole_input(struct buffer *out, const struct task_input *input,
                               const struct grouping *grouping);
