/* --help, made from the tables that the program itself runs on. The shell completion reads it. */
#include "cli/commands.h"
#include "cli/flags.h"

enum { FLAG_WIDTH = 30 };

static void add_flag(struct buffer *out, const struct flag *flag)
{
    const size_t start = out->size;
    buffer_add_string(out, "  ");
    if (flag->letter)
        buffer_format(out, "-%c, ", flag->letter);
    buffer_format(out, "--%s %s", flag->name, flag->placeholder ? flag->placeholder : "");
    buffer_format(out, "%*s%s", FLAG_WIDTH - (int)(out->size - start), "", flag->summary);
    if (flag->key && key_choices(flag->key))
        buffer_format(out, " [%s]", key_choices(flag->key));
    buffer_add_byte(out, '\n');
}

static void add_flags(struct buffer *out, struct options *options)
{
    const struct command *command = options->command;
    for (const struct flag *flag = flags_list(&options->pool); flag->name; flag++) {
        const bool common = flag->commands == ALL_COMMANDS;
        if (flag->summary && (command ? flag->commands & command->bit && !common : common))
            add_flag(out, flag);
    }
}

enum exit_status print_help(struct options *options, const struct command *commands)
{
    struct buffer out = {0};
    const struct command *command = options->command;
    if (command) {
        buffer_format(&out, "Usage: puzzlebatch %s %s\n%s.\n", command->name, command->operands,
                      command->summary);
        add_flags(&out, options);
        buffer_add_string(
            &out, "Also: -j/--threads N, --memo-limit SIZE, --no-memo, -v/--verbose, -q/--quiet\n");
    } else {
        buffer_add_string(&out, "Usage: puzzlebatch COMMAND [FLAGS] OPERANDS\n"
                                "Answer CSV files of puzzle queries, with every digit right.\n\n");
        for (const struct command *each = commands; each->name; each++)
            buffer_format(&out, "  %-9s%s\n", each->name, each->summary);
        buffer_add_byte(&out, '\n');
        add_flags(&out, options);
        buffer_add_string(
            &out, "\nMore: puzzlebatch COMMAND --help, man puzzlebatch, man puzzlebatch-job\n");
    }
    buffer_format(&out, "Example: puzzlebatch %s\n",
                  command ? command->example : "solve new21 queries.csv -o answers.csv");
    return console_print(&out);
}
