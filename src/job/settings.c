#include "job/settings.h"

static const struct answer mixed_answers[] = {{.name = "answer", .kind = &real_answer}};

const struct puzzle mixed_puzzle = {
    .name = "mixed",
    .summary = "each row names its puzzle, and gets that puzzle's first answer",
    .answers = mixed_answers,
    .answer_count = COUNT_OF(mixed_answers),
    .counts_steps = true,
};
