#include "marking/service_replies.h"

#include "io/jsonl/batch_result.h"

static const char attachment;

void service_replies_match(struct columns *columns)
{
    const int text = columns_find(columns, TEXT(BATCH_TEXT));
    if (text == NOT_FOUND)
        return;
    struct service_columns *service = columns_attach(columns, &attachment, sizeof *service);
    service->text = text;
    service->fault = columns_find(columns, TEXT(BATCH_FAULT));
    service->failure = columns_find(columns, TEXT(BATCH_FAILURE));
}

const struct service_columns *service_columns_of(const struct columns *columns)
{
    return columns_attached(columns, &attachment);
}

void service_replies_refuse_failures(struct query_batch *batch)
{
    const struct service_columns *service = service_columns_of(batch->columns);
    for (size_t i = 0; service && i < batch->count; i++) {
        struct result_row *row = &batch->rows[i];
        if (row->is_bad || !request_has_failed(service, row))
            continue;
        batch_refuse(batch, row);
        buffer_add_string(&row->reason, "the request failed, and is no attempt: ");
        buffer_add(&row->reason, row_cell(row, service->failure));
    }
}

struct text service_reply_find_fault(const struct service_columns *service,
                                     const struct result_row *row, size_t choice)
{
    struct text faults = row_cell(row, service->fault);
    for (size_t i = 0; i < choice && faults.size > 0; i++)
        text_take_line(&faults);
    return text_take_line(&faults);
}
