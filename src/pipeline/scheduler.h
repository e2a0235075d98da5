/* Blocks in, threads, and pieces out in their order, with a bounded number in flight. */
#pragma once

#include "pipeline/delivery.h"

/* Answers all of the reader's rows, and hands them to the delivery. */
bool scheduler_run(const struct columns *columns, struct reader *reader, struct delivery *delivery);
