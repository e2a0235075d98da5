/* What a service's batch result tells of a reply, beside its text. */
#pragma once

#include "pipeline/batch.h"

/* Finds the columns that the reader has added, if it has. */
void service_replies_match(struct columns *columns);

/* NULL unless the rows are such results. */
const struct service_columns *service_columns_of(const struct columns *columns);

struct service_columns {
    int text, fault, failure;
};

/* Makes a bad row of each request that has failed. */
void service_replies_refuse_failures(struct query_batch *batch);

static inline bool request_has_failed(const struct service_columns *service,
                                      const struct result_row *row)
{
    return service && row_cell(row, service->failure).size > 0;
}

/* Why the reply that a claim is taken from claims nothing; or empty. */
struct text service_reply_find_fault(const struct service_columns *service,
                                     const struct result_row *row, size_t choice);
