#include "job/grid.h"

#include "base/numeral.h"
#include "io/grid/conditions.h"
#include "io/grid/sample.h"
#include "io/grid/walk.h"
#include "job/parameters.h"
#include "job/sum.h"
#include "solver/solver.h"

enum { MAX_TEXTS = 100000 };

static bool read_bound(struct text text, struct cells keys, struct linear *bound,
                       struct error *error)
{
    if (!sum_read(text, keys, bound, error))
        return false;
    if (sum_is_constant(bound) && (bound->constant < 0 || bound->constant > MAX_GRID_VALUE))
        return fail(error, "it is out of range, 0 to 2^63 - 1");
    return true;
}

/* VALUE, FIRST..LAST or FIRST..LAST:STEP. `keys` names the earlier axes. */
static bool parse_range(const char *text, struct cells keys, struct grid_range *range,
                        struct error *error)
{
    *range = (struct grid_range){.step = {.constant = 1}};
    const char *dots = strstr(text, "..");
    if (!dots) {
        const bool is_valid = read_bound(text_of(text), keys, &range->first, error);
        range->last = range->first;
        return is_valid;
    }

    const struct text first = text_between(text, dots);
    struct text rest = text_of(dots + strlen(".."));
    const bool has_step = text_has(rest, ':');
    const struct text last = text_take_until(&rest, ':');
    if (text_starts_with(last, TEXT(".")))
        return fail(error, "it has three dots");
    if (!read_bound(first, keys, &range->first, error) ||
        !read_bound(last, keys, &range->last, error))
        return false;
    if (has_step && !read_bound(rest, keys, &range->step, error))
        return false;
    if (range->step.constant == 0 && sum_is_constant(&range->step))
        return fail(error, "its step is 0");
    return true;
}

static bool is_always_empty(const struct grid_range *range)
{
    return sum_is_constant(&range->first) && sum_is_constant(&range->last) &&
           range->last.constant < range->first.constant;
}

/* The items of a list with their commas, and with a space after each comma that had one. */
static void spell_list(struct buffer *out, const struct node *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct node *item = &list->items[i];
        if (i > 0)
            buffer_add_string(out, item->touches_comma ? "," : ", ");
        buffer_add_string(out, item->text);
    }
}

static bool check_commas(struct task_reader *reader, const struct node *list, const char *key)
{
    struct buffer spelled = {0};
    spell_list(&spelled, list);
    const bool may_group = numerals_may_have_thousands(buffer_text(&spelled));
    buffer_clear(&spelled);
    if (may_group)
        return fail_on(reader, list, "%s: " COMMAS_SEPARATE, key);
    return true;
}

static bool read_ranges(struct task_reader *reader, const struct node *list, const char *key,
                        struct cells keys, struct grid_axis *axis)
{
    struct grid_range *ranges = pool_zeroed(reader->pool, list->count, sizeof *ranges);
    *axis = (struct grid_axis){.ranges = ranges, .range_count = list->count};
    for (size_t i = 0; i < list->count; i++) {
        const struct node *item = &list->items[i];
        const char *text;
        if (!node_text(item, key, &text, reader->error))
            return false;
        struct error cause;
        if (!parse_range(text, keys, &ranges[i], &cause))
            return fail_on(reader, item,
                           "%s: '%.60s' is not a whole number, or a range such as 1..100 or "
                           "0..100:5: %.300s",
                           key, text, cause.message);
        if (is_always_empty(&ranges[i]))
            return fail_on(reader, item, "%s: the range %.60s is empty", key, text);
    }
    return check_commas(reader, list, key);
}

struct texts {
    ARRAY(struct text) list;
};

/* True for the 2..10 in hand: [ace, 2..10], which stands for each of those numbers. */
static bool parse_range_of_faces(const struct node *item, struct grid_range *range)
{
    if (item->kind != NODE_TEXT || !strstr(item->text, ".."))
        return false;
    if (!parse_range(item->text, (struct cells){0}, range, &(struct error){0}))
        return false;
    return range->first.constant <= range->last.constant && range->last.constant <= MAX_FACE;
}

static bool read_text(struct task_reader *reader, const struct node *item, const char *key,
                      const struct argument_kind *kind, struct texts *texts)
{
    struct grid_range range;
    if (!parse_range_of_faces(item, &range)) {
        struct text text;
        if (!node_argument(item, key, kind, &text, reader->error))
            return false;
        ARRAY_PUSH(texts->list, text);
        return true;
    }
    for (int128 face = range.first.constant; face <= range.last.constant;
         face += range.step.constant) {
        if (texts->list.count >= MAX_TEXTS)
            return fail_on(reader, item, "%s is past the limit of 100,000 values", key);
        const char *digits = pool_adopt(reader->pool, string_format("%d", (int)face));
        ARRAY_PUSH(texts->list, text_of(digits));
    }
    return true;
}

static bool read_texts(struct task_reader *reader, const struct node *list, const char *key,
                       const struct argument_kind *kind, struct grid_axis *axis)
{
    struct texts texts = {0};
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < list->count; i++)
        is_valid = read_text(reader, &list->items[i], key, kind, &texts);
    pool_adopt(reader->pool, texts.list.items);

    /* They will be cells, which need room after them. */
    const struct cells given = {.at = texts.list.items, .count = texts.list.count};
    const struct cells cells = cells_copy(given, texts.list.items, reader->pool);
    struct grid_range *indices = pool_zeroed(reader->pool, 1, sizeof *indices);
    indices->last.constant = (int128)cells.count - 1;
    indices->step.constant = 1;
    *axis = (struct grid_axis){
        .ranges = indices, .range_count = 1, .has_texts = true, .texts = cells.at};
    return is_valid;
}

static bool names_column_of(const struct parameter_settings *given, struct text key)
{
    FOR_EACH(name, given->columns)
        if (expression_means_column(text_of(name->text), key))
            return true;
    return false;
}

/* A key names a column that `columns` uses, or else a parameter. */
static int find_swept(const struct settings *settings, const char *key)
{
    for (int i = 0; i < settings->queries.puzzle->parameter_count; i++)
        if (names_column_of(&settings->queries.puzzles->parameters[i], text_of(key)))
            return i;
    return find_parameter(settings, settings->queries.puzzle, key);
}

/* `entry` is a key, with its values after it. */
static bool read_axis(struct task_reader *reader, const struct node *entry,
                      const struct argument_kind *kind, struct grid *grid)
{
    if (grid->axis_count == MAX_AXES)
        return fail_on(reader, entry, "the grid is past the limit of %d keys", MAX_AXES);
    /* Only the earlier axes of numbers can be part of a sum. */
    struct text summands[MAX_AXES];
    for (size_t i = 0; i < grid->axis_count; i++)
        summands[i] = grid->axes[i].has_texts ? TEXT("") : grid->names[i];
    const struct cells keys = {.at = summands, .count = grid->axis_count};

    struct grid_axis *axis = &grid->axes[grid->axis_count];
    grid->names[grid->axis_count] = text_of(entry->text);
    grid->axis_count++;
    struct node list;
    if (!node_list(entry + 1, entry->text, reader->pool, &list, reader->error))
        return false;
    if (kind->is_text)
        return read_texts(reader, &list, entry->text, kind, axis);
    return read_ranges(reader, &list, entry->text, keys, axis);
}

static bool is_operand(const struct puzzle_settings *asked, struct text key)
{
    for (int i = 0; i < asked->puzzle->parameter_count; i++)
        FOR_EACH(name, asked->parameters[i].columns)
            if (name->expression && expression_uses(name->expression, key))
                return true;
    return false;
}

/* For a key that only the expressions of `columns` use. */
static bool read_operand_axis(struct task_reader *reader, const struct node *entry,
                              struct grid *grid)
{
    if (!is_operand(reader->settings->queries.puzzles, text_of(entry->text)))
        return fail_on_unknown_parameter(reader, entry);
    for (size_t i = 0; i < grid->axis_count; i++)
        if (name_matches(text_of(entry->text), grid->names[i]))
            return fail_on(reader, entry, "%.60s is swept twice", entry->text);
    return read_axis(reader, entry, &whole_argument, grid);
}

static bool read_axes(struct task_reader *reader, const struct node *map, struct grid *grid)
{
    _Static_assert((int)MAX_PARAMETERS <= (int)MAX_AXES, "each parameter may be swept");
    unsigned swept = 0;
    for (size_t i = 0; i < map->count; i += 2) {
        const struct node *entry = &map->items[i];
        const int parameter = find_swept(reader->settings, entry->text);
        if (parameter == NOT_FOUND) {
            if (!read_operand_axis(reader, entry, grid))
                return false;
            continue;
        }
        if (bits_have(swept, parameter))
            return fail_on(reader, entry, "%.60s is swept twice", entry->text);
        swept |= BIT(parameter);
        if (!read_axis(reader, entry, reader->settings->queries.puzzle->parameters[parameter].kind,
                       grid))
            return false;
    }
    return true;
}

static bool find_rows(struct task_reader *reader, struct grid *grid, struct error *error)
{
    if (grid->axis_count == 0)
        return true;
    grid_prepare(grid, reader->pool);
    if (reader->sample == 0)
        return grid_count(grid, error);
    /* Extremes would make some sheets far easier than others. */
    const struct sampling sampling = {.count = reader->sample,
                                      .seed = reader->seed,
                                      .seeks_extremes = !reader->settings->marking.is_handout};
    return grid_sample(grid, sampling, reader->pool, error);
}

/* The axis that a name in the header stands for, or NOT_FOUND. */
static int find_axis(const struct settings *settings, const struct grid *grid, struct text name)
{
    const int parameter = puzzle_find_parameter(settings->queries.puzzle, name);
    int found = NOT_FOUND;
    for (int i = 0; i < (int)grid->axis_count; i++) {
        if (name_matches(name, grid->names[i]))
            return i;
        if (parameter != NOT_FOUND &&
            parameter == puzzle_find_parameter(settings->queries.puzzle, grid->names[i]))
            found = i;
    }
    return found;
}

/* They are in the order of the keys, unless the task has a header. */
static bool order_columns(struct task_reader *reader, struct grid *grid)
{
    const struct cells header = reader->settings->files.read.names;
    const struct node *key = node_find(reader->map, "header");
    unsigned shown = 0;
    for (size_t i = 0; i < grid->axis_count; i++) {
        int axis = (int)i;
        if (key)
            axis = header.count == grid->axis_count
                       ? find_axis(reader->settings, grid, header.at[i])
                       : NOT_FOUND;
        if (axis == NOT_FOUND || bits_have(shown, axis))
            return fail_on(
                reader, key,
                "header gives the order of a grid's columns, so it must name each key once");
        shown |= BIT(axis);
        grid->column_axes[i] = (size_t)axis;
        grid->column_names[i] = grid->names[axis];
    }
    return true;
}

bool read_grid(struct task_reader *reader, const struct node *value)
{
    if (!node_map(value, "grid", "{k: 1..20, max_pts: 6}", reader->error))
        return false;
    struct grid *grid = pool_zeroed(reader->pool, 1, sizeof *grid);
    if (!read_axes(reader, value, grid) || !order_columns(reader, grid))
        return false;
    struct error cause;
    if (!find_rows(reader, grid, &cause))
        return fail_on(reader, value, "%.900s", cause.message);
    if (grid->row_count == 0)
        return fail_on(reader, value, "the grid is empty");

    reader->task->grid = grid;
    reader->settings->files.read.names =
        (struct cells){.at = grid->column_names, .count = grid->axis_count};
    reader->source_name = reader->key->name;
    reader->source_traits = READS_FIELDS;
    reader->headless = value;
    reader->names_key = reader->key->name;
    return true;
}

bool read_sample(struct task_reader *reader, const struct node *value)
{
    if (!node_find(reader->map, "grid"))
        return fail_on(reader, value, "sample takes its rows from a grid");
    return node_whole(value, reader->key->name, 1, MAX_SAMPLE, &reader->sample, reader->error);
}

bool read_seed(struct task_reader *reader, const struct node *value)
{
    return node_whole(value, reader->key->name, 0, UINT64_MAX, &reader->seed, reader->error);
}

bool grid_names_parameter(const struct task_reader *reader, int parameter)
{
    const struct settings *settings = reader->settings;
    const struct grid *grid = reader->task->grid;
    for (size_t i = 0; grid && i < grid->axis_count; i++)
        if (find_parameter(settings, settings->queries.puzzle, grid->names[i].bytes) == parameter)
            return true;
    return false;
}
