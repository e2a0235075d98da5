#include "io/jsonl/batch_result.h"

#include <stdlib.h>

#include "base/name.h"

void batch_result_init(struct batch_result *result)
{
    *result = (struct batch_result){0};
    shapes_init(&result->shapes);
}

void batch_result_clear(struct batch_result *result)
{
    free(result->choices.items);
    free(result->pieces.items);
}

void batch_result_restart(struct batch_result *result)
{
    result->coming = ROOT_STEP;
    result->depth = 0;
    result->block = (struct block_of_text){0};
    result->has_shape = false;
    result->has_own_answer = false;
    result->has_gap = false;
    result->id = (struct member){.name = TEXT(BATCH_ID), .type = CELL_ABSENT};
    result->outcome = TEXT("");
    result->message = TEXT("");
    result->pieces.count = 0;
    result->choices.count = 0;
    result->choices_begun = 0;
    ARRAY_PUSH(result->choices, (struct choice){0});
}

static enum role role_of(const struct batch_result *result, int step)
{
    return step == NO_STEP ? ROLE_NONE : result->shapes.steps[step].role;
}

void batch_result_meet_name(struct batch_result *result, struct text name)
{
    result->coming = shapes_follow(&result->shapes, result->open[result->depth - 1], name);
}

static void begin_choice(struct batch_result *result)
{
    if (result->choices_begun > 0 && result->choices_begun <= MAX_CHOICES)
        ARRAY_PUSH(result->choices, (struct choice){.first_piece = result->pieces.count});
    result->choices_begun++;
}

void batch_result_open(struct batch_result *result, bool is_array)
{
    const enum role role = role_of(result, result->coming);
    if (role == ROLE_CHOICE)
        begin_choice(result);
    else if (role == ROLE_MESSAGE)
        result->has_gap = true;
    result->open[result->depth++] = result->coming;
    result->coming = is_array ? shapes_follow(&result->shapes, result->coming, ANY_ITEM) : NO_STEP;
}

static struct choice *last_choice(const struct batch_result *result)
{
    return &result->choices.items[result->choices.count - 1];
}

/* Neighbouring blocks may part in the middle of a word, so only a gap becomes a line end. */
static void add_piece(struct batch_result *result, struct text text)
{
    if (result->has_gap && result->pieces.count > last_choice(result)->first_piece)
        ARRAY_PUSH(result->pieces, TEXT("\n"));
    ARRAY_PUSH(result->pieces, text);
    result->has_gap = false;
}

/* A block may tell that it is no text before its text, or after. */
static void end_block(struct batch_result *result)
{
    if (result->block.is_thought)
        result->has_gap = true;
    else if (result->block.text.size > 0)
        add_piece(result, result->block.text);
    result->block = (struct block_of_text){0};
}

void batch_result_close(struct batch_result *result)
{
    if (result->block.depth == result->depth)
        end_block(result);
    /* In an array, that step serves the next item too. */
    result->coming = result->open[--result->depth];
}

static void note_fault(struct batch_result *result, const char *fault, struct text cause)
{
    struct choice *choice = last_choice(result);
    choice->fault = fault;
    choice->cause = cause;
}

static void take_ending(struct batch_result *result, struct text word)
{
    if (ending_is_cut_off(word))
        note_fault(result, FAULT_CUT_OFF, word);
    else if (ending_is_refusal(word))
        note_fault(result, FAULT_REFUSED, word);
}

static void take_outcome(struct batch_result *result, struct text word)
{
    if (outcome_is_failure(word))
        result->outcome = word;
    else if (text_equal(word, TEXT("incomplete")) && !last_choice(result)->fault)
        note_fault(result, FAULT_CUT_OFF, TEXT(""));
}

static void take_part_of_block(struct batch_result *result, enum role role, struct text value)
{
    result->block.depth = result->depth;
    if (role == ROLE_TEXT)
        result->block.text = value;
    else if (role == ROLE_THOUGHT)
        result->block.is_thought = text_equal(value, TEXT("true"));
    else
        result->block.is_thought = !block_type_is_text(value);
}

void batch_result_end_value(struct batch_result *result, struct text value, enum cell_type type)
{
    const enum role role = role_of(result, result->coming);
    if (role == ROLE_NONE || type == CELL_JSON || value.size == 0)
        return;
    if (role == ROLE_ID) {
        result->id.value = value;
        result->id.type = type;
        return;
    }
    result->has_shape = true;
    if (role == ROLE_TEXT || role == ROLE_THOUGHT || role == ROLE_BLOCK_TYPE)
        take_part_of_block(result, role, value);
    else if (role == ROLE_ENDING)
        take_ending(result, value);
    else if (role == ROLE_REFUSAL)
        note_fault(result, FAULT_REFUSED, TEXT(""));
    else if (role == ROLE_ERROR)
        result->message = value;
    else if (role == ROLE_OUTCOME)
        take_outcome(result, value);
    else if (role == ROLE_OWN_ANSWER)
        result->has_own_answer = true;
}

static void put(char **room, struct text text)
{
    *room = mempcpy(*room, text.bytes, text.size);
}

static struct text join_pieces(const struct batch_result *result, size_t choice, char **room)
{
    const struct choice *choices = result->choices.items;
    const size_t first = choices[choice].first_piece;
    const bool is_last = choice + 1 == result->choices.count;
    const size_t end = is_last ? result->pieces.count : choices[choice + 1].first_piece;
    if (end == first + 1)
        return result->pieces.items[first];
    const char *start = *room;
    for (size_t i = first; i < end; i++)
        put(room, result->pieces.items[i]);
    return text_between(start, *room);
}

static void put_fault(char **room, const struct choice *choice)
{
    if (!choice->fault)
        return;
    put(room, text_of(choice->fault));
    if (choice->cause.size == 0)
        return;
    put(room, TEXT(" ("));
    put(room, choice->cause);
    put(room, TEXT(")"));
}

static struct text list_faults(const struct batch_result *result, size_t choice, char **room)
{
    const char *start = *room;
    if (choice != ALL_CHOICES)
        put_fault(room, &result->choices.items[choice]);
    for (size_t i = 0; choice == ALL_CHOICES && i < result->choices.count; i++) {
        put_fault(room, &result->choices.items[i]);
        put(room, TEXT("\n"));
    }
    return text_between(start, *room);
}

void batch_result_describe(const struct batch_result *result, size_t choice, char **room,
                           struct member members[BATCH_MEMBERS])
{
    const struct text nothing = text_at(*room, 0);
    const struct text text = choice == ALL_CHOICES ? nothing : join_pieces(result, choice, room);
    const struct text faults = list_faults(result, choice, room);
    struct text failure = result->message.size > 0 ? result->message : result->outcome;
    if (failure.size == 0)
        failure = nothing;
    members[0] = result->id;
    members[1] = (struct member){.name = TEXT(BATCH_FAILURE), .value = failure, .type = CELL_TEXT};
    members[2] = (struct member){.name = TEXT(BATCH_TEXT), .value = text, .type = CELL_TEXT};
    members[3] = (struct member){.name = TEXT(BATCH_FAULT), .value = faults, .type = CELL_TEXT};
}

size_t batch_path_find_choice(struct text path)
{
    while (path.size > 0) {
        const struct text step = text_take_until(&path, '.');
        if (!name_matches(step, TEXT("choices")) && !name_matches(step, TEXT("candidates")))
            continue;
        size_t choice = 0;
        const struct text digits = text_take_digits(&path);
        for (size_t i = 0; i < digits.size && choice <= MAX_CHOICES; i++)
            choice = 10 * choice + (size_t)(digits.bytes[i] - '0');
        return choice;
    }
    return 0;
}
