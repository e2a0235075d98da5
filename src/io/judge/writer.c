#include "io/judge/writer.h"

#include "base/file.h"
#include "io/judge/line.h"
#include "io/judge/words.h"

struct judge_writer {
    struct line line;
    enum layout layout;
    struct sink spool; /* holds the queries until their count is known */
};

static const char *find_fault_of_query(const struct writer *writer, const struct result_row *row)
{
    const struct judge_writer *judge = writer->state;
    const size_t width = writer->table->input_count;
    for (size_t i = 0; i < width; i++)
        if (!is_one_word(cell_at(row->cells, i)))
            return "a cell is empty or has a space, so a judge would not read it as one word";
    if (judge->layout != LAYOUT_ZERO_ENDED)
        return NULL;
    for (size_t i = 0; i < width; i++)
        if (!word_is_zero(cell_at(row->cells, i)))
            return NULL;
    return QUERY_OF_ZEROS;
}

static bool check_query(const struct writer *writer, const struct batch *batch, size_t index,
                        struct buffer *reason)
{
    const char *fault = find_fault_of_query(writer, &batch->rows[index]);
    if (fault)
        buffer_add_string(reason, fault);
    return !fault;
}

static struct line_row line_row_of(const struct batch *batch, size_t index)
{
    return (struct line_row){.table = batch->table,
                             .row = &batch->rows[index],
                             .number = batch->rows_before + index + 1};
}

static bool check_line(const struct writer *writer, const struct batch *batch, size_t index,
                       struct buffer *reason)
{
    const struct judge_writer *judge = writer->state;
    const struct line_row row = line_row_of(batch, index);
    return line_check(&judge->line, &row, reason);
}

static bool prepare(struct writer *writer, struct error *error)
{
    const struct write_settings *settings = writer->settings;
    struct judge_writer *judge = pool_zeroed(&writer->pool, 1, sizeof *judge);
    writer->state = judge;
    if (!line_read(&judge->line, settings->line, writer->table, &writer->pool, error))
        return false;
    writer->counts_rows = judge->line.has_row_number;
    if (judge->line.computes)
        writer->check_row = check_line;

    const bool writes_queries = writer->table->answer_count == 0;
    judge->layout = writes_queries ? settings->layout : LAYOUT_BARE;
    if (writes_queries && !settings->line)
        writer->check_row = check_query;
    return true;
}

static void encode(const struct writer *writer, const struct batch *batch, struct printer *printer)
{
    const struct judge_writer *judge = writer->state;
    const struct field *fields = judge->line.fields.items;
    const size_t field_count = judge->line.fields.count;
    for (size_t i = 0; i < batch->count; i++) {
        const struct line_row row = line_row_of(batch, i);
        for (size_t j = 0; j < field_count; j++) {
            if (fields[j].before.size > 0)
                buffer_add(&printer->bytes, fields[j].before);
            field_print(&fields[j], &row, printer);
        }
        buffer_add_byte(&printer->bytes, '\n');
    }
}

static bool begin(struct writer *writer, struct error *error)
{
    struct judge_writer *judge = writer->state;
    if (judge->layout != LAYOUT_COUNTED)
        return true;
    return sink_open_spool(&judge->spool, error);
}

static bool append(struct writer *writer, struct text bytes, struct error *error)
{
    struct judge_writer *judge = writer->state;
    struct sink *sink = judge->layout == LAYOUT_COUNTED ? &judge->spool : writer->sink;
    return sink_write(sink, bytes, error);
}

/* The layout's own line: a count before the spooled queries, or zeros after those written. */
static bool complete_layout(struct writer *writer, uint64_t rows, struct error *error)
{
    const struct judge_writer *judge = writer->state;
    const size_t width = judge->line.fields.count - line_count_fields(&judge->line, FIELD_NONE);
    struct buffer line = {0};
    layout_add_start(&line, judge->layout, rows);
    layout_add_end(&line, judge->layout, width);
    const bool is_written = sink_write(writer->sink, buffer_text(&line), error);
    buffer_clear(&line);
    if (is_written && judge->layout == LAYOUT_COUNTED)
        return sink_copy(writer->sink, judge->spool.descriptor, error);
    return is_written;
}

static bool finish(struct writer *writer, bool is_whole, uint64_t rows, struct error *error)
{
    const struct judge_writer *judge = writer->state;
    bool is_written = true;
    if (is_whole)
        is_written = complete_layout(writer, rows, error);
    if (judge->layout == LAYOUT_COUNTED)
        file_close(judge->spool.descriptor);
    return is_written;
}

const struct writer_methods judge_writer = {
    .encode = encode,
    .begin = begin,
    .append = append,
    .finish = finish,
    .prepare = prepare,
};
