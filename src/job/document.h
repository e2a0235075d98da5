/* YAML text into nodes, with limits on size and depth, and advice for the usual slips. */
#pragma once

#include "job/node.h"

enum { MAX_DOCUMENT_SIZE = 1 << 20 };

/* The nodes belong to `pool`, also after a failure. */
bool document_parse(struct text yaml, struct pool *pool, struct node *root, struct error *error);
