#include "io/jsonl/trails.h"

#include <stdlib.h>

#include "io/expression.h"

void trails_init(struct trails *trails, struct cells paths)
{
    *trails = (struct trails){.paths = paths};
    for (size_t i = 0; i < paths.count; i++)
        if (memmem(paths.at[i].bytes, paths.at[i].size, ".-", 2))
            trails->counts_from_end = true;
}

void trails_clear(struct trails *trails)
{
    free(trails->found.items);
    free(trails->array_lengths.items);
    free(trails->live.items);
}

void trails_restart(struct trails *trails, struct text line, bool is_second_parse)
{
    trails->found.count = 0;
    trails->live.count = 0;
    trails->arrays_seen = 0;
    trails->depth = 0;
    if (!is_second_parse)
        trails->array_lengths.count = 0;
    for (size_t i = 0; i < trails->paths.count; i++) {
        const struct member absent = {
            .name = trails->paths.at[i], .value = text_before(line, 0), .type = CELL_ABSENT};
        ARRAY_PUSH(trails->found, absent);
        ARRAY_PUSH(trails->live, (struct trail){.path = i});
    }
}

static struct container *innermost(struct trails *trails)
{
    return &trails->containers[trails->depth - 1];
}

static bool has_arrived(const struct trails *trails, struct trail trail)
{
    return trail.next > trails->paths.at[trail.path].size;
}

/* The trail's next steps: one more than `dots`, or as many as it has. */
static struct text next_steps(const struct trails *trails, struct trail trail, size_t dots)
{
    const struct text rest = text_from(trails->paths.at[trail.path], trail.next);
    for (size_t size = 0; size < rest.size; size++) {
        if (rest.bytes[size] != '.')
            continue;
        if (dots == 0)
            return text_before(rest, size);
        dots--;
    }
    return rest;
}

static void follow(struct trails *trails, struct trail trail, struct text steps)
{
    trail.next += steps.size + 1;
    ARRAY_PUSH(trails->live, trail);
}

void trails_meet_name(struct trails *trails, struct text name)
{
    const struct container *object = innermost(trails);
    trails->live.count = object->trails_end;
    if (object->first_trail == object->trails_end)
        return;
    size_t dots = 0;
    for (size_t i = 0; i < name.size; i++)
        if (name.bytes[i] == '.')
            dots++;
    for (size_t i = object->first_trail; i < object->trails_end; i++) {
        const struct trail trail = trails->live.items[i];
        if (has_arrived(trails, trail))
            continue;
        const struct text steps = next_steps(trails, trail, dots);
        if (expression_means_column(steps, name))
            follow(trails, trail, steps);
    }
}

/* True if `step` is the item's number: from 0 up, or from -1 down. */
static bool names_item(struct text step, uint64_t index, uint64_t length)
{
    step = text_trim(step);
    if (text_starts_with(step, TEXT("-"))) {
        if (index >= length)
            return false;
        step = text_from(step, 1);
        index = length - index;
    }
    char digits[MAX_DIGITS];
    return text_equal(step, text_between(digits, write_digits(digits, index)));
}

void trails_begin_value(struct trails *trails)
{
    if (trails->depth == 0 || !innermost(trails)->is_array)
        return;
    struct container *array = innermost(trails);
    const uint64_t index = array->items_seen++;
    const uint64_t length = trails->array_lengths.items[array->number];
    trails->live.count = array->trails_end;
    for (size_t i = array->first_trail; i < array->trails_end; i++) {
        const struct trail trail = trails->live.items[i];
        if (has_arrived(trails, trail))
            continue;
        const struct text step = next_steps(trails, trail, 0);
        if (names_item(step, index, length))
            follow(trails, trail, step);
    }
}

void trails_open(struct trails *trails, bool is_array)
{
    struct container opened = {.trails_end = trails->live.count, .is_array = is_array};
    if (trails->depth > 0)
        opened.first_trail = innermost(trails)->trails_end;
    if (is_array) {
        opened.number = trails->arrays_seen++;
        if (opened.number == trails->array_lengths.count)
            ARRAY_PUSH(trails->array_lengths, 0);
    }
    trails->containers[trails->depth++] = opened;
}

void trails_close(struct trails *trails)
{
    const struct container *closed = innermost(trails);
    if (closed->is_array)
        trails->array_lengths.items[closed->number] = closed->items_seen;
    trails->live.count = closed->trails_end;
    trails->depth--;
}

void trails_end_value(struct trails *trails, struct text value, enum cell_type type)
{
    if (trails->depth == 0)
        return;
    for (size_t i = innermost(trails)->trails_end; i < trails->live.count; i++) {
        const struct trail trail = trails->live.items[i];
        if (has_arrived(trails, trail)) {
            trails->found.items[trail.path].value = value;
            trails->found.items[trail.path].type = type;
        }
    }
}
