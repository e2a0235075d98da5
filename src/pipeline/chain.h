/* The source and the stages that one input's rows go through. */
#pragma once

#include "binding/match.h"
#include "pipeline/source.h"
#include "pipeline/stage.h"

enum { MAX_STAGES = 16 };

/* It must not move. */
struct chain {
    const struct task_input *input;
    const struct source *source;
    const struct stage *stages[MAX_STAGES];
    void *shared[MAX_STAGES];
    size_t stage_count;
    struct header_rules rules; /* of them all */
};

/* Takes the first source that applies, and each stage that does. Both lists end with NULL. */
void chain_init(struct chain *chain, const struct task_input *input,
                const struct source *const *sources, const struct stage *const *stages);
void chain_clear(struct chain *chain);

bool chain_needs_row_numbers(const struct chain *chain);

/* Each stage's state for one thread, or for one piece. */
struct stage_states {
    void *of_stage[MAX_STAGES];
};

void chain_start_thread(const struct chain *chain, struct stage_states *thread);
void chain_stop_thread(const struct chain *chain, struct stage_states *thread);

void chain_init_piece(const struct chain *chain, struct stage_states *piece);
void chain_empty_piece(const struct chain *chain, const struct stage_states *piece);
void chain_free_piece(const struct chain *chain, struct stage_states *piece);

/* Takes a batch that is solved through each stage. */
void chain_process(const struct chain *chain, const struct stage_states *thread,
                   const struct stage_states *piece, struct query_batch *batch);

bool chain_merge(const struct chain *chain, const struct stage_states *piece, struct error *error);

/* The last stage finishes first. */
bool chain_finish(const struct chain *chain, const struct columns *columns,
                  struct outcome *outcome);
