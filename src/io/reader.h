/*
 * Where rows come from. One thread at a time takes a block, which is cheap. Any number of threads
 * then split theirs into rows, which is where the time goes.
 */
#pragma once

#include "io/rows.h"
#include "io/stream/input.h"

struct format;

/* How the queries stand in a judge's file, in the order of LAYOUT_NAMES. */
enum layout { LAYOUT_BARE, LAYOUT_COUNTED, LAYOUT_ZERO_ENDED };

enum { MAX_PATHS = 256, MAX_LOOKAHEAD = 16 << 20 };

#define LAYOUT_NAMES "bare|counted|zero-ended"

/* What a line becomes that is a service's batch result, where it replies to a question. */
enum batch_rows { NO_BATCH_RESULTS, ROW_TO_A_REQUEST, ROW_TO_A_CHOICE };

/* What a task says about its inputs. */
struct read_settings {
    const struct format *format; /* NULL if each file's name is to tell */
    const char *encoding, *sheet;
    char delimiter; /* 0 if it is to be found */
    enum { QUOTES_UNSTATED, QUOTES_ENCLOSE, QUOTES_ARE_TEXT } quotes;
    enum layout layout;
    struct cells names;      /* of the columns, unless a header gives them */
    struct cells paths;      /* columns that the task names, and that may lie deeper in a row */
    size_t fixed_path_count; /* the others are columns only of a row that has them */
    enum batch_rows batch_rows;
    bool rows_may_differ; /* in their columns, since the result can hold that */
};

/* Whole rows, not yet split. All zeros is empty. */
struct block {
    struct buffer text;
    struct buffer notes; /* whatever else take() has to tell split() */
    uint64_t lines;      /* that it spans: split() sets it */
    bool last;
    bool may_be_last; /* no row after it has come yet, though the input has not ended */
    double progress;  /* the fraction of the input that ends with this block; negative if unknown */
};

void block_clear(struct block *block);

/* A row near the top of a table, seen in the search for its header. */
struct peek {
    size_t way;         /* of splitting it, such as a delimiter */
    size_t offset, end; /* in the reader's own terms; they are equal where the table ends */
    uint64_t line;
    struct cells cells; /* none if it cannot be split. They last until the next look this way. */
    size_t width;       /* with the empty cells at its end */
    bool too_wide, comma_groups;
    bool is_continued; /* some of its cells are merged with those above */
};

/* What a look ahead finds, where rows name their own columns. */
enum sighting {
    SIGHTED_ROW,
    SIGHTED_FLAW,    /* a line that will be a bad row */
    SIGHTED_FAILURE, /* a line that will fail the file */
    SIGHTED_LIMIT,   /* of how much may be held */
    SIGHTED_END,
};

/* A format puts this first in a struct of its own. */
struct reader {
    const struct reader_methods *methods;
    struct input *input; /* if the rows come from a file */
    struct cells names;  /* of the columns; none until the header has been found */
    size_t width;        /* the cells that the header was written with; 0 if rows cannot differ */
    size_t way_count;    /* the ways to try in the search for a header; 0 if there is none */
    size_t hidden_count; /* the last names are paths, which the result does not show */
    bool rows_differ;    /* only if rows_may_differ: each row then adds its own_names */
    size_t sheet_count;  /* that it could read, if its format has sheets */
    const char *table_name; /* of the one that is open */
    struct rows rows_above; /* queries above the header, whose origins are their lines */
    struct pool cells_above;
    const char *advice;     /* for the user, if there should be no header; or NULL */
    uint64_t lines_skipped; /* above the first block */
    bool comma_groups;      /* 1,000 is a thousand here */
};

/* The lines in the errors of take() and split() count from the block's first. */
struct reader_methods {
    /* Takes about `size` bytes. Only the last block may be empty. */
    bool (*take)(struct reader *reader, struct block *block, size_t size, struct error *error);

    /*
     * Calls rows_restart(), adds the block's rows, and sets its `lines`. Many threads do so at
     * once. It fails only to fail the whole file, and `rows` then holds those before the fault.
     */
    bool (*split)(const struct reader *reader, struct block *block, struct rows *rows,
                  struct error *error);

    /* How many lines of the block precede a row. It may be slow, since only messages need it. */
    uint64_t (*lines_before)(const struct reader *reader, const struct block *block, size_t origin);

    /* For tables with a header: looks at the first row from the peek's offset on. */
    bool (*look)(struct reader *reader, struct peek *peek, struct error *error);

    /* Makes the rows begin below the header, which was the last peek. */
    bool (*begin)(struct reader *reader, const struct peek *header, struct error *error);

    /* For rows that name their own columns: looks at each in turn, and takes none. */
    bool (*sight)(struct reader *reader, enum sighting *sighting, struct cells *names,
                  struct error *error);

    /* Optional: frees what the reader owns, but not the reader. */
    void (*clear)(struct reader *reader);

    /* For a format that has sheets, before any row is looked at. Sets `table_name` in any case. */
    bool (*open_sheet)(struct reader *reader, size_t index, struct error *error);
};

static inline bool reader_has_header(const struct reader *reader)
{
    return reader->way_count > 0;
}

/* True if each row names its own columns. */
static inline bool reader_has_members(const struct reader *reader)
{
    return reader->methods->sight != NULL;
}

/* Sets `*framed` to how much of `text` makes a block of about `size`: 0 if more must be read. */
typedef bool framer(struct reader *reader, struct text text, bool ended, size_t size,
                    struct block *block, size_t *framed, struct error *error);

/* A take() for a format that has a row to a line. */
bool reader_take_lines(struct reader *reader, struct block *block, size_t size,
                       struct error *error);

/* For the take() of any other format of text. */
bool reader_take_text(struct reader *reader, framer *frame, struct block *block, size_t size,
                      struct error *error);

/* A lines_before() for rows whose origin is their offset in the block's text. */
uint64_t reader_lines_before_offset(const struct reader *reader, const struct block *block,
                                    size_t origin);

/* Gives a table's last row its flaw, if it is a total. It may read on, to see if more follow. */
bool reader_flag_total(struct reader *reader, const struct block *block, struct rows *rows,
                       struct error *error);
/* Adds a row to `rows_above`. */
void reader_keep_above(struct reader *reader, const struct peek *row);

/* Also closes the reader's input. Takes NULL. */
void reader_close(struct reader *reader);
