/* The questions that were asked, packed in memory for replies to find by their set and id. */
#pragma once

#include "base/map.h"
#include "marking/asks.h"
#include "marking/keys.h"
#include "marking/wordings.h"

enum { MAX_QUESTIONS = 5000000, MAX_BANK_SIZE = 1 << 30 };

#define NO_QUESTION UINT32_MAX

/* Files, and lines of JSON, may differ in their columns. The bank has those of them all. */
struct bank_column {
    bool is_shown;   /* it is not only a path */
    bool is_filled;  /* in some question */
    bool is_trusted; /* a reply cannot change it: it holds the id, the set or an argument */
};

/* What some of the questions have above them. */
struct bank_header {
    struct columns columns;
    struct key_columns keys;
    ARRAY(int) own_columns; /* for each of the bank's as far as it goes; or NOT_FOUND */
    int *bank_columns;      /* for each of its own */
};

struct bank_entry {
    uint32_t start; /* in the bytes */
    uint32_t header, set;
    uint32_t earlier; /* the question before it in its set, or NO_QUESTION */
};

struct bank_set {
    uint32_t last, count; /* of its questions */
};

struct bank_slot {
    uint32_t hash;
    uint32_t index; /* NO_QUESTION if it is free */
};

/* Any number of threads may read one. */
struct bank {
    struct text *names;
    struct name_index index;
    ARRAY(struct bank_column) columns;
    struct key_columns keys;
    ARRAY(struct bank_header *) headers;

    ARRAY(struct bank_entry) entries;
    struct buffer bytes;
    struct wordings wordings;
    struct bank_slot *slots;
    size_t slot_count;

    struct map sets; /* to their numbers, from 0. Questions with none have the empty one. */
    ARRAY(struct bank_set) members; /* by those numbers */
    bool has_sets;
    int asked_answer; /* by those that have the column asks; or NOT_FOUND */
    struct pool pool;
};

void bank_init(struct bank *bank);
void bank_clear(struct bank *bank);

/* Takes the columns over in any case, and gives them the next number. */
bool bank_add_header(struct bank *bank, struct columns columns, struct error *error);

/* As they are compared: trimmed, unescaped, and if they are whole numbers, with no idle zeros. */
struct question_key {
    struct text set, id;
    uint32_t hash;
};

struct text key_spell(struct text cell);
struct question_key question_key(struct text set, struct text id);

/* Of a question or a reply. */
struct question_key question_key_of(struct key_columns keys, const struct result_row *row);

/* The key is new. Fails past a limit. */
bool bank_add(struct bank *bank, const struct question_key *key, uint32_t header,
              const struct result_row *row, struct error *error);

/* The same for the same questions in the same order, whichever files held them. */
uint64_t bank_hash(const struct bank *bank);

/* Its index, or NO_QUESTION. */
uint32_t bank_find(const struct bank *bank, const struct question_key *key);

/* Starts to fetch all that these keys will need from memory, which takes longer one at a time. */
void bank_prefetch(const struct bank *bank, const struct question_key *keys, size_t count);

/* A question, unpacked. Begin with all zeros, and use it many times. */
struct question {
    uint32_t index; /* the rest counts unless this is NO_QUESTION */
    const struct bank_header *header;
    ARRAY(struct text) cells; /* in the order of that */
    struct buffer types, text;
    struct asks asks; /* for its reader to fill, if the header has that column */
};

void question_unpack(struct question *question, const struct bank *bank, uint32_t index);
void question_clear(struct question *question);

static inline bool question_has_asks(const struct question *question)
{
    return question->header->keys.asks != NOT_FOUND;
}

/* For reading its arguments by its header's columns. */
static inline struct result_row question_as_row(const struct question *question)
{
    return (struct result_row){
        .cells = {.at = question->cells.items, .count = question->cells.count},
        .types = question->types.bytes,
    };
}

/* Where the question has one of the bank's columns, or NOT_FOUND. */
static inline int question_find_column(const struct question *question, int bank_column)
{
    if (question->index == NO_QUESTION || bank_column == NOT_FOUND)
        return NOT_FOUND;
    if ((size_t)bank_column >= question->header->own_columns.count)
        return NOT_FOUND;
    const int column = question->header->own_columns.items[bank_column];
    return column < (int)question->cells.count ? column : NOT_FOUND;
}

/* Both take one of the bank's columns. */
static inline struct text question_cell(const struct question *question, int bank_column)
{
    const int column = question_find_column(question, bank_column);
    return column == NOT_FOUND ? blank_cell() : question->cells.items[column];
}

static inline enum cell_type question_cell_type(const struct question *question, int bank_column)
{
    const int column = question_find_column(question, bank_column);
    return column == NOT_FOUND ? CELL_ABSENT : (enum cell_type)question->types.bytes[column];
}
