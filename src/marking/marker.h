/* Marking one row: finding each of its claims, grading it, and saying why it is wrong. */
#pragma once

#include "marking/asks.h"
#include "marking/claims.h"
#include "marking/grader.h"
#include "marking/service_replies.h"

/* What is counted among the wrong ones. */
enum { ONE_ABOVE, ONE_BELOW, CUT_OFF, REFUSED, UNCLAIMED, FAULT_KINDS };

/* One thread's working memory. */
struct marker {
    struct grader grader;
    const struct marking_settings *settings;
    const struct asks *asks; /* of the row's question, or NULL */
    bool extracts;           /* each claim from prose */
    bool keeps_claims;       /* in the answer `extracted` */
    bool wants_reasons;
    struct buffer extracted;
    struct shown_number shown;
    const struct service_columns *service; /* of the batch, or NULL */
    uint64_t faults[FAULT_KINDS];
};

void marker_init(struct marker *marker, const struct settings *settings);
void marker_clear(struct marker *marker);

/* Gives a row that is not bad its verdicts. */
void marker_mark_row(struct marker *marker, const struct columns *columns,
                     const struct claims *claims, const struct query *query,
                     struct result_row *row);

/* Why a service's reply claims nothing; or empty. */
struct text marker_find_fault(const struct marker *marker, const struct claim *claim,
                              const struct result_row *row);
