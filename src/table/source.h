/*
 * Where rows come from: a table, a judge's file or a grid. One thread at a time takes a block,
 * which is cheap; any number then split theirs into rows, which is where the time goes.
 */
#pragma once

#include "table/input.h"
#include "table/rows.h"

/* A record that libcsv must not see. */
struct fault {
    size_t offset;
    struct record record;
};

/* Whole rows, not yet split. All zeros is empty. */
struct block {
    struct buffer text;
    ARRAY(struct fault) faults;
    uint64_t first_row, row_count; /* for rows that are generated */
    bool last;
    double progress; /* the share of the source that ends with this block; negative if unknown */
};

struct source;

/* The lines in their errors count from the block's first. */
struct source_methods {
    /* Takes about `size` bytes. Only the last block may be empty. */
    bool (*take)(struct source *source, struct block *block, size_t size, struct error *error);

    /* On failure, `rows` holds those before the fault. */
    bool (*split)(const struct source *source, const struct block *block, struct rows *rows,
                  struct error *error);

    /* How many lines of the block precede the row at `place`. Slow: for messages only. */
    uint64_t (*lines_before)(const struct source *source, const struct block *block, size_t place);
};

struct source {
    const struct source_methods *methods;
    uint64_t lines_skipped; /* above the first block */

    struct input *input; /* NULL for a grid */
    union {
        char delimiter;
        size_t group_size;
        struct {
            const struct grid *grid;
            uint64_t next_row;
        };
    };
};

/* The rows of a table, after whatever has been consumed of `input`. */
struct source source_of_table(struct input *input, char delimiter, uint64_t lines_skipped);

/* Words separated by white space, `group_size` to a row. */
struct source source_of_judge(struct input *input, size_t group_size);

struct source source_of_grid(const struct grid *grid);

/* Moves the first `size` pending bytes of `input` into the block. */
void block_fill(struct block *block, struct input *input, size_t size);

/* The lines that the block spans. A generated row counts as one. */
uint64_t block_lines(const struct block *block);
void block_clear(struct block *block);
