/* All the sources and stages. */
#pragma once

#include "pipeline/chain.h"

/* Those that apply to the input. */
void choose_chain(struct chain *chain, const struct task_input *input);
