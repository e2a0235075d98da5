/* --help, made from the tables that the program itself runs on. The shell completion reads it. */
#include "cli/commands.h"
#include "cli/flags.h"

enum { FLAG_WIDTH = 36, HELP_WIDTH = 80, LIST_INDENT = 12 };

/* As in "-j, --threads N", or "--on-error keep|stop". */
static void add_usage(struct buffer *out, const struct flag *flag)
{
    if (flag->letter)
        buffer_format(out, "-%c, ", flag->letter);
    buffer_format(out, "--%s", flag->name);
    const char *choices = flag->key ? key_choices(flag->key) : NULL;
    if (flag->placeholder)
        buffer_format(out, " %s", choices ? choices : flag->placeholder);
}

static void explain_flag(struct buffer *out, const struct flag *flag)
{
    const size_t start = out->size;
    buffer_add_string(out, "  ");
    add_usage(out, flag);
    buffer_add_repeated(out, ' ', MAX(EXCESS(FLAG_WIDTH, out->size - start), 2));
    buffer_format(out, "%s\n", flag->summary);
}

/* Flags by their names alone, in lines that are wrapped. */
struct flag_list {
    struct buffer *out;
    const char *title;
    size_t line_start; /* 0 before the first */
};

static void begin_line(struct flag_list *list, const char *title)
{
    list->line_start = list->out->size;
    buffer_format(list->out, "  %-*s", LIST_INDENT - 2, title);
}

static void list_flag(struct flag_list *list, const struct flag *flag)
{
    struct buffer *out = list->out;
    struct buffer usage = {0};
    add_usage(&usage, flag);
    if (list->line_start == 0) {
        begin_line(list, list->title);
    } else if (out->size - list->line_start + 2 + usage.size > HELP_WIDTH) {
        buffer_add_byte(out, '\n');
        begin_line(list, "");
    } else {
        buffer_add_string(out, "  ");
    }
    buffer_add(out, buffer_text(&usage));
    buffer_clear(&usage);
}

static void end_list(const struct flag_list *list)
{
    if (list->line_start > 0)
        buffer_add_byte(list->out, '\n');
}

static bool is_own(const struct flag *flag, const struct command *command)
{
    if (flag->key && flag->key->uses & KEY_IS_OPERAND)
        return false;
    return flag->commands != ALL_COMMANDS && flag->commands & command->bit;
}

/* Only solve and test have so many flags that some must make way. */
static bool is_common(const struct flag *flag, const struct command *command)
{
    if (!flag->key || command->bit == EXPLAIN)
        return true;
    return flag->key->uses & (command->bit == TEST ? KEY_IS_COMMON_IN_TEST : KEY_IS_COMMON);
}

static void list_other_flags(struct buffer *out, const struct flag *flags,
                             const struct command *command)
{
    static const char *const titles[KEY_GROUPS] = {"Answers", "Reading", "Writing",
                                                   "Cases",   "Judges",  "Marking"};
    for (unsigned group = 0; group < KEY_GROUPS; group++) {
        struct flag_list list = {.out = out, .title = titles[group]};
        for (const struct flag *flag = flags; flag->name; flag++)
            if (is_own(flag, command) && !is_common(flag, command) && flag->key->group == group)
                list_flag(&list, flag);
        end_list(&list);
    }
}

static void describe_command(struct buffer *out, const struct flag *flags,
                             const struct command *command)
{
    buffer_format(out, "Usage: puzzlebatch %s %s\n%s.\nExample: puzzlebatch %s\n\n", command->name,
                  command->operands, command->summary, command->example);
    const size_t start = out->size;
    for (const struct flag *flag = flags; flag->name; flag++)
        if (is_own(flag, command) && is_common(flag, command))
            explain_flag(out, flag);
    if (out->size > start)
        buffer_add_byte(out, '\n');

    if (command->bit & (SOLVE | TEST)) {
        buffer_add_string(out, "Other flags, which man puzzlebatch-job explains:\n");
        list_other_flags(out, flags, command);
        buffer_add_byte(out, '\n');
    }
    buffer_format(out, "More: man %s. For -j, -v and -q: puzzlebatch --help\n", command->page);
}

static void describe_program(struct buffer *out, const struct flag *flags,
                             const struct command *commands)
{
    buffer_add_string(out, "Usage: puzzlebatch COMMAND [FLAGS] OPERANDS\n"
                           "Answer files of puzzle queries, with every digit right.\n"
                           "Example: puzzlebatch run --update job.yaml\n\n");
    for (const struct command *each = commands; each->name; each++)
        buffer_format(out, "  %-9s%s\n", each->name, each->summary);
    buffer_add_byte(out, '\n');
    for (const struct flag *flag = flags; flag->name; flag++)
        if (flag->commands == ALL_COMMANDS)
            explain_flag(out, flag);
    buffer_add_string(out,
                      "\nMore: puzzlebatch COMMAND --help. For a job from cron: man puzzlebatch\n");
}

enum exit_status print_help(struct options *options, const struct command *commands)
{
    struct buffer out = {0};
    const struct flag *flags = flags_list(&options->pool);
    if (options->command)
        describe_command(&out, flags, options->command);
    else
        describe_program(&out, flags, commands);
    return console_print(&out);
}
