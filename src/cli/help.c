/* --help and list, both made from the tables that the program itself runs on. */
#include <inttypes.h>

#include "cli/commands.h"

enum { FLAG_WIDTH = 30 };

static void add_flag(struct buffer *out, const struct flag *flag)
{
    const size_t start = out->size;
    buffer_add_string(out, "  ");
    if (flag->letter)
        buffer_format(out, "-%c, ", flag->letter);
    buffer_format(out, "--%s %s", flag->name, flag->value ? flag->value : "");
    buffer_format(out, "%*s%s\n", FLAG_WIDTH - (int)(out->size - start), "", flag->summary);
}

static void add_flags(struct buffer *out, const struct command *command)
{
    struct flag flags[MAX_FLAGS + 1];
    flags_list(flags);
    for (const struct flag *flag = flags; *flag->name; flag++) {
        const bool common = flag->commands == ALL_COMMANDS;
        if (flag->summary && (command ? flag->commands & command->bit && !common : common))
            add_flag(out, flag);
    }
}

enum exit_status print_help(const struct options *options, const struct command *commands)
{
    struct buffer out = {0};
    const struct command *command = options->command;
    if (command) {
        buffer_format(&out, "Usage: puzzlebatch %s %s\n%s.\n", command->name, command->operands,
                      command->summary);
        add_flags(&out, command);
        buffer_add_string(
            &out, "Also: -j/--threads N, --memo-limit SIZE, --no-memo, -v/--verbose, -q/--quiet\n");
    } else {
        buffer_add_string(&out, "Usage: puzzlebatch COMMAND [FLAGS] OPERANDS\n"
                                "Answer CSV files of puzzle queries, with every digit right.\n\n");
        for (const struct command *each = commands; each->name; each++)
            buffer_format(&out, "  %-9s%s\n", each->name, each->summary);
        buffer_add_byte(&out, '\n');
        add_flags(&out, NULL);
        buffer_add_string(
            &out, "\nMore: puzzlebatch COMMAND --help, man puzzlebatch, man puzzlebatch-job\n");
    }
    buffer_format(&out, "Example: puzzlebatch %s\n",
                  command ? command->example : "solve new21 queries.csv -o answers.csv");
    return console_print(&out);
}

static void add_parameter(struct buffer *out, const struct puzzle *puzzle,
                          const struct parameter *parameter)
{
    buffer_format(out, "    %-16s%s\n    %-16s%" PRIu64 " to ", parameter->name, parameter->summary,
                  "", parameter->least);
    if (parameter->most == MAX_ARGUMENT)
        buffer_add_string(out, "2^63 - 1");
    else
        buffer_add_whole(out, parameter->most);

    if (parameter->optional && parameter->fallback != NO_ARGUMENT)
        buffer_format(out, "; default %" PRIu64, parameter->fallback);
    else
        buffer_add_string(out, parameter->optional ? "; optional" : "; required");
    for (int i = 0; puzzle->answers[i].name; i++)
        if (parameter->only_for & ANSWER_BIT(i))
            buffer_format(out, " for %s", puzzle->answers[i].name);
    for (int i = 0; i < MAX_ALIASES && parameter->aliases[i]; i++)
        buffer_format(out, "%s%s", i == 0 ? "; also " : ", ", parameter->aliases[i]);
    buffer_add_byte(out, '\n');
}

static void add_details(struct buffer *out, const struct puzzle *puzzle)
{
    buffer_format(out, "%s: %s\n  Parameters:\n", puzzle->name, puzzle->summary);
    for (const struct parameter *parameter = puzzle->parameters; parameter->name; parameter++)
        add_parameter(out, puzzle, parameter);
    buffer_add_string(out, "  Answers:\n");
    for (const struct answer *answer = puzzle->answers; answer->name; answer++)
        buffer_format(out, "    %-16s%s\n", answer->name, answer->summary);
}

/* The shell completion reads these lines. */
static void add_overview(struct buffer *out, const struct puzzle *puzzle)
{
    buffer_format(out, "%s: %s\n  parameters:", puzzle->name, puzzle->summary);
    for (const struct parameter *parameter = puzzle->parameters; parameter->name; parameter++)
        buffer_format(out, parameter->optional || parameter->only_for ? " [%s]" : " %s",
                      parameter->name);
    buffer_add_string(out, "\n  answers:");
    for (const struct answer *answer = puzzle->answers; answer->name; answer++)
        buffer_format(out, " %s", answer->name);
    buffer_add_string(out, "\n\n");
}

enum exit_status command_list(struct options *options)
{
    const struct puzzle *puzzle = NULL;
    struct error error;
    if (options->operands.count > 0 &&
        !task_read_puzzle(&(struct node){.text = options->operands.items[0]}, &puzzle, &error)) {
        console_say_error(NULL, &error);
        return EXIT_INVALID;
    }
    struct buffer out = {0};
    if (puzzle) {
        add_details(&out, puzzle);
    } else {
        for (size_t i = 0; puzzles[i]; i++)
            add_overview(&out, puzzles[i]);
        buffer_add_string(&out, MIXED_PUZZLE
                          ": each row names its puzzle, and gets that puzzle's first answer\n");
    }
    return console_print(&out);
}
