/* list: the puzzles, from their descriptors. */
#include <inttypes.h>

#include "base/wide.h"
#include "cli/commands.h"
#include "job/parameters.h"
#include "job/settings.h"

/* Names the answers that differ from the first in using a parameter, or in not using it. */
static void add_users(struct buffer *out, const struct puzzle *puzzle,
                      const struct parameter *parameter)
{
    const bool first_uses_it = parameter_serves(parameter, BIT(0));
    unsigned others = 0;
    for (int i = 0; i < puzzle->answer_count; i++)
        if (parameter_serves(parameter, BIT(i)) != first_uses_it)
            others |= BIT(i);
    const char *word = first_uses_it ? " but for" : " for";
    FOR_EACH_BIT(i, others) {
        buffer_format(out, "%s %s", word, puzzle->answers[i].name);
        others &= ~BIT(i);
        word = count_ones(others) > 1 ? "," : " and";
    }
}

static void add_parameter(struct buffer *out, const struct puzzle *puzzle,
                          const struct parameter *parameter)
{
    buffer_format(out, "    %-21s%s\n    %-21s", parameter->name, parameter->summary, "");
    if (parameter->kind->is_text)
        buffer_add_string(out, parameter->kind->examples);
    else if (parameter->most == MAX_ARGUMENT)
        buffer_format(out, "%" PRIu64 " to 2^63 - 1", parameter->least);
    else
        buffer_format(out, "%" PRIu64 " to %" PRIu64, parameter->least, parameter->most);

    if (parameter->by_default.is_given)
        buffer_format(out, "; default %" PRIu64, parameter->by_default.whole);
    else
        buffer_add_string(out, parameter->is_optional ? "; optional" : "; required");
    add_users(out, puzzle, parameter);
    for (int i = 0; i < MAX_ALIASES && parameter->aliases[i]; i++)
        buffer_format(out, "%s%s", i == 0 ? "; also " : ", ", parameter->aliases[i]);
    buffer_add_byte(out, '\n');
}

static void add_details(struct buffer *out, const struct puzzle *puzzle)
{
    buffer_format(out, "%s: %s\n  Parameters:\n", puzzle->name, puzzle->summary);
    for (int i = 0; i < puzzle->parameter_count; i++)
        add_parameter(out, puzzle, &puzzle->parameters[i]);
    buffer_add_string(out, "  Answers:\n");
    FOR_EACH_BIT(index, answers_offered(puzzle)) {
        const struct answer *answer = answer_describe(puzzle, index);
        buffer_format(out, "    %-21s%s\n", answer->name, answer->summary);
    }
}

/* The shell completion reads these lines. */
static void add_overview(struct buffer *out, const struct puzzle *puzzle)
{
    buffer_format(out, "%s: %s\n  parameters:", puzzle->name, puzzle->summary);
    for (int i = 0; i < puzzle->parameter_count; i++) {
        const struct parameter *parameter = &puzzle->parameters[i];
        const bool is_needed = !parameter->is_optional && parameter_serves(parameter, BIT(0));
        buffer_format(out, is_needed ? " %s" : " [%s]", parameter->name);
    }
    buffer_add_string(out, "\n  answers:");
    FOR_EACH_BIT(index, answers_offered(puzzle))
        buffer_format(out, " %s", answer_describe(puzzle, index)->name);
    buffer_add_string(out, "\n\n");
}

static void add_all(struct buffer *out)
{
    for (size_t i = 0; puzzles[i]; i++)
        add_overview(out, puzzles[i]);
    buffer_format(out, "%s: %s\n", mixed_puzzle.name, mixed_puzzle.summary);
}

enum exit_status command_list(struct options *options)
{
    /* With no name, it is about them all, as mixed is. */
    const struct puzzle *puzzle = &mixed_puzzle;
    if (options->operands.count > 0) {
        const struct node name = {.text = options->operands.items[0]};
        struct error error;
        if (!read_puzzle_name(&name, &puzzle, &error))
            return console_refuse(&error);
    }
    struct buffer out = {0};
    if (puzzle == &mixed_puzzle)
        add_all(&out);
    else
        add_details(&out, puzzle);
    return console_print(&out);
}
