#include "batch/convert.h"

#include <inttypes.h>

#include "table/header.h"

static void remark_on_origin(struct outcome *outcome, const struct layout *layout,
                             const struct binding *binding, int index, uint64_t header_line)
{
    const struct parameter *parameter = &binding->puzzle->parameters[index];
    const int column = binding->columns[index];
    const bool defaulted =
        column == NOT_FOUND && (parameter->optional || binding->fallbacks[index] != NO_ARGUMENT);
    struct buffer detail = {0};
    buffer_format(&detail, "%s %s: ", binding->puzzle->name, parameter->name);
    if (column != NOT_FOUND) {
        buffer_format(&detail, "column %d, ", column + 1);
        buffer_add_excerpt(&detail, layout->names.at[column]);
    } else if (binding->fallbacks[index] != NO_ARGUMENT) {
        buffer_format(&detail, "default %" PRIu64, binding->fallbacks[index]);
    } else {
        buffer_add_string(&detail, defaulted ? "default" : "no column");
    }
    outcome_remark(outcome, REMARK_DETAIL, 0, buffer_string(&detail));

    const int near = defaulted ? layout_find_misspelling(layout, parameter) : NOT_FOUND;
    if (near != NOT_FOUND)
        outcome_remark(outcome, REMARK_WARNING, header_line,
                       string_format("%s takes its default, and the column '%.*s' is not used; if "
                                     "it was meant, rename it or name it in columns",
                                     parameter->name,
                                     TEXT_FORMAT(text_clip(layout->names.at[near], 60))));
}

static void remark_on_header(struct outcome *outcome, const struct header *header)
{
    if (header->query_line > 0)
        outcome_remark(outcome, REMARK_WARNING, header->query_line,
                       string_format("this looks like a query, but is skipped: the header is below "
                                     "it, on line %" PRIu64,
                                     header->line));
    const struct layout *layout = &header->layout;
    for (const struct binding *binding = layout->bindings;
         binding < layout->bindings + layout->binding_count; binding++)
        for (int i = 0; binding->puzzle->parameters[i].name; i++)
            if (parameter_is_read(&binding->puzzle->parameters[i], binding->wanted))
                remark_on_origin(outcome, layout, binding, i, header->line);
}

static void remark_on_grades(struct outcome *outcome, const struct request *request)
{
    const struct tally *tally = &outcome->tally;
    if (tally->wrong == 0 || (tally->one_above != tally->wrong && tally->one_below != tally->wrong))
        return;
    for (const struct topic *topic = request->topics;
         topic < request->topics + request->topic_count; topic++)
        if (topic->puzzle->off_by_one_hint)
            outcome_remark(outcome, REMARK_WARNING, 0,
                           string_format("every wrong claim is 1 too %s, so %s",
                                         tally->one_above ? "high" : "low",
                                         topic->puzzle->off_by_one_hint));
}

static bool open_source(struct source *source, struct header *header, struct input *input,
                        const struct task *task, struct error *error)
{
    if (task->names.count == 0) {
        if (!header_find(header, input, &task->request, task->delimiter, error))
            return false;
    } else {
        header->delimiter = (char)(task->delimiter ? task->delimiter : ',');
        if (!layout_match(&header->layout, &task->request, task->names, header->delimiter, error))
            return false;
    }
    *source = task->source == FROM_GRID ? source_of_grid(task->grid)
              : task->source == FROM_JUDGE
                  ? source_of_judge(input, task->names.count)
                  : source_of_table(input, header->delimiter, header->lines);
    return true;
}

static bool write_result(struct engine *engine, const struct task *task,
                         const struct layout *layout, struct source *source, int output,
                         struct outcome *outcome)
{
    struct sink sink;
    if (!sink_open(&sink, outcome->output, output, &outcome->error))
        return false;
    if (!pipeline_run(engine, task, layout, source, &sink, outcome)) {
        struct error ignored;
        sink_close(&sink, &ignored);
        return false;
    }
    remark_on_grades(outcome, &task->request);
    return sink_close(&sink, &outcome->error);
}

bool convert(struct engine *engine, const struct task *task, int input, int output,
             struct outcome *outcome)
{
    outcome->graded = task->request.claim_column;
    struct input *bytes = NULL;
    if (task->input && !(bytes = input_open(input, task->encoding, &outcome->error)))
        return false;
    struct header header = {0};
    struct source source;
    bool converted = open_source(&source, &header, bytes, task, &outcome->error);
    if (converted) {
        remark_on_header(outcome, &header);
        converted = output == NO_DESCRIPTOR ||
                    write_result(engine, task, &header.layout, &source, output, outcome);
    }
    header_clear(&header);
    input_close(bytes);
    return converted;
}
