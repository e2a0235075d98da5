#include "io/jsonl/shapes.h"

#include <assert.h>

#include "base/memory.h"
#include "base/name.h"

/* The paths and the words are those of each service's Python SDK. */
static const struct shape_path {
    const char *path;
    enum role role;
} paths[] = {
    {"answer", ROLE_OWN_ANSWER},

    /* OpenAI, and the services that follow it */
    {"custom_id", ROLE_ID},
    {"error.code", ROLE_OUTCOME},
    {"error.message", ROLE_ERROR},
    {"response.status_code", ROLE_OUTCOME},
    {"response.body.error.message", ROLE_ERROR},

    /* Its chat completions */
    {"response.body.choices.*", ROLE_CHOICE},
    {"response.body.choices.*.message.content", ROLE_TEXT},
    {"response.body.choices.*.message.content.*.text", ROLE_TEXT},
    {"response.body.choices.*.message.content.*.type", ROLE_BLOCK_TYPE},
    {"response.body.choices.*.message.refusal", ROLE_REFUSAL},
    {"response.body.choices.*.finish_reason", ROLE_ENDING},

    /* Its Responses */
    {"response.body.output.*", ROLE_MESSAGE},
    {"response.body.output.*.content.*.text", ROLE_TEXT},
    {"response.body.output.*.content.*.type", ROLE_BLOCK_TYPE},
    {"response.body.output.*.content.*.refusal", ROLE_REFUSAL},
    {"response.body.incomplete_details.reason", ROLE_ENDING},
    {"response.body.status", ROLE_OUTCOME},

    /* Anthropic, which has custom_id too */
    {"result.type", ROLE_OUTCOME},
    {"result.error.error.message", ROLE_ERROR},
    {"result.message.content.*.text", ROLE_TEXT},
    {"result.message.content.*.type", ROLE_BLOCK_TYPE},
    {"result.message.stop_reason", ROLE_ENDING},

    /* Gemini, which has error.message too. Its SDK dumps the names with underscores. */
    {"key", ROLE_ID},
    {"status.message", ROLE_ERROR},
    {"response.error.message", ROLE_ERROR},
    {"response.candidates.*", ROLE_CHOICE},
    {"response.candidates.*.content.parts.*.text", ROLE_TEXT},
    {"response.candidates.*.content.parts.*.thought", ROLE_THOUGHT},
    {"response.candidates.*.finishReason", ROLE_ENDING},
    {"response.candidates.*.finish_reason", ROLE_ENDING},
    {"response.promptFeedback.blockReason", ROLE_REFUSAL},
    {"response.prompt_feedback.block_reason", ROLE_REFUSAL},
};

/* The words stand between spaces. */
static bool is_among(struct text word, const char *words)
{
    for (struct text rest = text_of(words); rest.size > 0;) {
        const struct text known = text_take_until(&rest, ' ');
        if (known.size == word.size && name_matches(known, word))
            return true;
    }
    return false;
}

bool ending_is_cut_off(struct text word)
{
    return is_among(word, "length model_length max_tokens max_output_tokens pause_turn other "
                          "model_context_window_exceeded continuation malformed_function_call");
}

bool ending_is_refusal(struct text word)
{
    return is_among(word, "content_filter refusal safety recitation language blocklist "
                          "prohibited_content spii");
}

bool outcome_is_failure(struct text word)
{
    return !is_among(word, "200 succeeded completed incomplete");
}

bool block_type_is_text(struct text word)
{
    return is_among(word, "text output_text");
}

int shapes_follow(const struct shapes *shapes, int step, struct text name)
{
    if (step == NO_STEP)
        return NO_STEP;
    int child = shapes->steps[step].first_child;
    while (child != NO_STEP && !text_equal(shapes->steps[child].name, name))
        child = shapes->steps[child].next_sibling;
    return child;
}

static int add_step(struct shapes *shapes, int parent, struct text name)
{
    const int known = shapes_follow(shapes, parent, name);
    if (known != NO_STEP)
        return known;
    assert(shapes->count < MAX_STEPS);
    shapes->steps[shapes->count] = (struct step){
        .name = name, .first_child = NO_STEP, .next_sibling = shapes->steps[parent].first_child};
    shapes->steps[parent].first_child = shapes->count;
    return shapes->count++;
}

void shapes_init(struct shapes *shapes)
{
    shapes->steps[ROOT_STEP] = (struct step){.first_child = NO_STEP, .next_sibling = NO_STEP};
    shapes->count = 1;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        int step = ROOT_STEP;
        for (struct text rest = text_of(paths[i].path); rest.size > 0;)
            step = add_step(shapes, step, text_take_until(&rest, '.'));
        shapes->steps[step].role = paths[i].role;
    }
}
