/*
 * A line of the batch results of OpenAI, Anthropic or Gemini. It is followed while it is parsed,
 * and then gains the same four members, whichever service has made it.
 */
#pragma once

#include "io/jsonl/member.h"
#include "io/jsonl/shapes.h"

#define BATCH_ID "request.id"
#define BATCH_FAILURE "request.failure" /* why there is no reply; or empty */
#define BATCH_TEXT "reply.text"

/* It has a line for each choice, which is empty or begins with one of these two. */
#define BATCH_FAULT "reply.fault"
#define FAULT_CUT_OFF "cut off"
#define FAULT_REFUSED "refused"

enum { BATCH_MEMBERS = 4, MAX_CHOICES = 128 };

/* For batch_result_describe(). */
#define ALL_CHOICES SIZE_MAX

struct choice {
    size_t first_piece;
    const char *fault; /* or NULL */
    struct text cause; /* of that, in the service's word; or empty */
};

/* Begin with batch_result_init(). */
struct batch_result {
    struct shapes shapes;

    /* Where the parser is. These are steps of the shapes. */
    int coming;               /* for the next value */
    int open[MAX_JSON_DEPTH]; /* for each container */
    size_t depth;
    struct block_of_text {
        size_t depth; /* or 0, outside one */
        struct text text;
        bool is_thought;
    } block;

    /* What the line has. */
    bool has_shape, has_own_answer;
    bool has_gap; /* since the last piece of text */
    struct member id;
    struct text outcome, message; /* of a failure */
    ARRAY(struct choice) choices; /* at least one, once it is parsed */
    ARRAY(struct text) pieces;    /* of their texts */
    size_t choices_begun;
};

void batch_result_init(struct batch_result *result);
void batch_result_clear(struct batch_result *result);

/* What the parser meets. A container is a value too: it opens, closes and ends. */
void batch_result_restart(struct batch_result *result);
void batch_result_meet_name(struct batch_result *result, struct text name);
void batch_result_open(struct batch_result *result, bool is_array);
void batch_result_close(struct batch_result *result);
void batch_result_end_value(struct batch_result *result, struct text value, enum cell_type type);

/* Once the line is parsed. */
static inline bool batch_result_is_found(const struct batch_result *result)
{
    return result->has_shape && !result->has_own_answer && result->id.type != CELL_ABSENT;
}

/*
 * Fills the members for one choice, or for all with no text. What they need is put at `*room`,
 * which is moved past it. A whole line needs no more than its own size.
 */
void batch_result_describe(const struct batch_result *result, size_t choice, char **room,
                           struct member members[BATCH_MEMBERS]);

/* The 1 of response.body.choices.1.message.content; or else 0. */
size_t batch_path_find_choice(struct text path);
