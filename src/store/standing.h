/* How an input stands: what is kept of its last outcome, and reading that back into one. */
#pragma once

#include "store/cached_scores.h"
#include "store/results.h"

/* These two need the locks, and take what they keep from the policy's outcome. */

/* Stamps the results, with `scores` beside them unless that is NULL. A failure is only warned of.
 */
void standing_keep_success(struct results *results, struct recipe recipe,
                           const struct cached_scores *scores);
/* `input` is NULL if the results are made from no one file. */
void standing_keep_failure(const struct results *results, struct recipe recipe, const char *input);

/* For results that are current. Sets the outcome's tally, and its error to the first bad row. */
void standing_recall_success(const struct results *results, struct recipe recipe);

/* True if the last try at that recipe failed. Sets the outcome's error. */
bool standing_recall_failure(const struct results *results, struct recipe recipe);
