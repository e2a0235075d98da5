#include "tester/queries.h"

#include <stdlib.h>

#include "base/whole.h"
#include "io/judge/words.h"

void queries_clear(struct queries *queries)
{
    free(queries->words.items);
    pool_clear(&queries->pool);
    *queries = (struct queries){0};
}

void queries_take_rows(struct queries *queries, struct grid_slice rows)
{
    queries->words.count = 0;
    for (uint64_t row = rows.first; row < rows.end; row++) {
        const struct grid *grid = rows.cursor->walk.grid;
        const uint64_t *values = grid_cursor_move(rows.cursor, row);
        for (size_t i = 0; i < grid->axis_count; i++)
            ARRAY_PUSH(queries->words, (struct word){.value = values[grid->column_axes[i]]});
    }
}

static bool add_query(void *context, struct cells cells, struct error *error)
{
    (void)error;
    struct queries *queries = context;
    for (size_t i = 0; i < cells.count; i++) {
        struct word word = {0};
        word.is_fixed = !whole_read_plain(cells.at[i], &word.value) || word.value > MAX_ARGUMENT;
        if (word.is_fixed)
            word.text =
                text_at(pool_adopt(&queries->pool, text_duplicate(cells.at[i])), cells.at[i].size);
        ARRAY_PUSH(queries->words, word);
    }
    return true;
}

bool queries_read(struct queries *queries, const struct harness *harness, struct text input,
                  struct error *error)
{
    return harness_read_queries(harness, input, add_query, queries, error);
}

/* Digits are written at `room`. */
static struct text spell(const struct word *word, const struct grid *grid, size_t column,
                         char room[MAX_DIGITS])
{
    if (word->is_fixed)
        return word->text;
    if (grid)
        return grid_spell(&grid->axes[grid->column_axes[column]], word->value, room);
    return text_between(room, write_digits(room, word->value));
}

/* Sets the cells to the words as they stand in the input. */
static void write_query(const struct word *words, const struct harness *harness,
                        struct buffer *input, struct text *cells)
{
    size_t offset = input->size;
    for (size_t i = 0; i < harness->width; i++) {
        char room[MAX_DIGITS];
        const struct text text = spell(&words[i], harness->task->grid, i, room);
        cells[i].size = text.size;
        buffer_add(input, text);
        buffer_add_byte(input, i + 1 < harness->width ? ' ' : '\n');
    }
    for (size_t i = 0; i < harness->width; i++) {
        cells[i].bytes = input->bytes + offset;
        offset += cells[i].size + 1;
    }
}

static bool check_query(struct query_checker *checker, struct cells words, struct error *error)
{
    if (!query_checker_check(checker, words, error))
        return false;
    bool is_all_zeros = true;
    for (size_t i = 0; i < words.count; i++) {
        if (!is_one_word(words.at[i]))
            return fail(error, "'%.*s' has a space, so a judge would not read it as one word",
                        TEXT_FORMAT(text_clip(words.at[i], 60)));
        if (!word_is_zero(words.at[i]))
            is_all_zeros = false;
    }
    if (is_all_zeros && checker->harness->task->settings.files.read.layout == LAYOUT_ZERO_ENDED)
        return fail(error, QUERY_OF_ZEROS);
    return true;
}

bool queries_write(const struct queries *queries, const struct harness *harness,
                   struct buffer *input, struct error *error)
{
    const enum layout layout = harness->task->settings.files.read.layout;
    input->size = 0;
    layout_add_start(input, layout, queries->words.count / harness->width);
    struct text *cells = memory_zeroed(harness->width, sizeof *cells);
    struct query_checker checker;
    query_checker_init(&checker, harness);
    bool is_valid = true;
    for (size_t first = 0; is_valid && first < queries->words.count; first += harness->width) {
        write_query(&queries->words.items[first], harness, input, cells);
        is_valid =
            check_query(&checker, (struct cells){.at = cells, .count = harness->width}, error);
    }
    query_checker_clear(&checker);
    free(cells);
    if (is_valid)
        layout_add_end(input, layout, harness->width);
    return is_valid;
}

bool queries_fit(struct queries *queries, const struct harness *harness, size_t word)
{
    const struct grid *grid = harness->task->grid;
    if (!grid)
        return true;
    struct word *query = &queries->words.items[word - word % harness->width];
    uint64_t values[MAX_AXES];
    for (size_t i = 0; i < harness->width; i++)
        values[grid->column_axes[i]] = query[i].value;
    if (!grid_fit(grid, values))
        return false;
    for (size_t i = 0; i < harness->width; i++)
        query[i].value = values[grid->column_axes[i]];
    return true;
}
