/* The key grid: values and ranges such as 7, 1..100 and 0..100:5. */
#include "formats/grid/grid.h"

#include "job/keys.h"
#include "value/whole.h"

static bool read_bound(struct text text, uint64_t *value)
{
    return whole_read(text, (struct number_style){0}, value) == WHOLE_OK && *value <= MAX_ARGUMENT;
}

static bool parse_range(const char *text, struct grid_range *range, uint64_t *last)
{
    const char *dots = strstr(text, "..");
    range->step = 1;
    if (!dots)
        return read_bound(text_of(text), &range->first) && read_bound(text_of(text), last);
    const struct text upper = {dots + 2, strcspn(dots + 2, ":")};
    const char *colon = upper.bytes + upper.size;
    return *upper.bytes != '.' &&
           read_bound((struct text){text, (size_t)(dots - text)}, &range->first) &&
           read_bound(upper, last) && (!*colon || read_bound(text_of(colon + 1), &range->step)) &&
           range->step > 0;
}

static bool read_range(const struct node *node, const char *key, struct grid_range *range,
                       struct error *error)
{
    const char *text;
    uint64_t last;
    if (!node_text(node, key, &text, error))
        return false;
    if (!parse_range(text, range, &last))
        return fail_at(error, node->position,
                       "%s: '%.60s' is not a whole number below 2^63, or a range of them such as "
                       "1..100 or 0..100:5",
                       key, text);
    if (last < range->first)
        return fail_at(error, node->position, "%s: the range %.60s is empty", key, text);
    range->count = (last - range->first) / range->step + 1;
    return true;
}

static bool fail_on_size(const struct node *node, struct error *error)
{
    return fail_at(error, node->position, "the grid is past the limit of 10^10 rows");
}

static bool read_axis(const struct node *value, const char *key, struct pool *pool,
                      struct grid_axis *axis, struct error *error)
{
    struct node list;
    if (!node_list(value, key, pool, &list, error))
        return false;
    struct grid_range *ranges = pool_zeroed(pool, list.count, sizeof *ranges);
    *axis = (struct grid_axis){ranges, list.count};
    for (size_t i = 0; i < list.count; i++) {
        const struct node *item = &list.items[i];
        if (!read_range(item, key, &ranges[i], error))
            return false;
        if (i > 0 && item->text[0] == '0' && strspn(item->text, "0123456789") == 3)
            return fail_at(error, item->position,
                           "%s: a comma separates values here; write 1000, not 1,000", key);
        axis->value_count += ranges[i].count;
        if (axis->value_count > MAX_GRID_ROWS)
            return fail_on_size(item, error);
    }
    return true;
}

bool read_grid(struct task_reader *reader, const struct node *value)
{
    struct settings *settings = reader->settings;
    struct error *error = reader->error;
    if (!node_map(value, "grid", "{k: 1..20, max_pts: 6}", error))
        return false;
    if (settings->puzzle_column)
        return fail_at(error, value->position, "a grid sweeps one puzzle, not mixed");
    if (value->count == 0)
        return fail_at(error, value->position, "the grid is empty");

    struct grid *grid = pool_zeroed(reader->pool, 1, sizeof *grid);
    struct text *names = pool_zeroed(reader->pool, MAX_PARAMETERS, sizeof *names);
    bool swept[MAX_PARAMETERS] = {0};
    grid->row_count = 1;
    for (const struct node *entry = value->items; entry < value->items + value->count; entry += 2) {
        const int parameter = find_parameter(settings, settings->puzzles->puzzle, entry->text);
        if (parameter == NOT_FOUND)
            return fail_on_unknown_parameter(reader, entry);
        if (swept[parameter])
            return fail_at(error, entry->position, "%.60s is swept twice", entry->text);
        swept[parameter] = true;
        names[grid->axis_count] = text_of(entry->text);
        struct grid_axis *axis = &grid->axes[grid->axis_count++];
        if (!read_axis(entry + 1, entry->text, reader->pool, axis, error))
            return false;
        if (axis->value_count > MAX_GRID_ROWS / grid->row_count)
            return fail_on_size(entry + 1, error);
        grid->row_count *= axis->value_count;
    }
    settings->read = (struct read_settings){&grid_format, .names = {names, grid->axis_count}, grid};
    reader->headless = value;
    return true;
}
