#include "cli/parse.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>

#include "cli/flags.h"

enum { OPERAND = 1, FIRST_LONG_FLAG = 256 };

#define DEFAULT_MEMORY_LIMIT (UINT64_C(2) << 30)
#define DEFAULT_POLL_SECONDS 30

static bool add_operand(struct options *options, const struct command *commands, const char *word,
                        struct error *error)
{
    if (options->command) {
        options_add_operand(options, word);
        return true;
    }
    if (strcmp(word, "help") == 0) {
        options->help = true;
        return true;
    }
    struct suggestion suggestion = {.typed = word};
    for (const struct command *command = commands; command->name; command++) {
        if (strcmp(command->name, word) == 0) {
            options->command = command;
            return true;
        }
        suggestion_offer(&suggestion, command->name);
    }
    return fail(error, "unknown command '%.60s'%s", word, suggestion_phrase(&suggestion, ""));
}

static bool fail_on_unknown_flag(const struct options *options, const struct flag *flags,
                                 const char *word, struct error *error)
{
    char *typed = text_duplicate(text_at(word, strcspn(word, "=")));
    struct suggestion suggestion = {.typed = typed};
    for (; flags->name; flags++)
        if (!options->command || flags->commands & options->command->bit)
            suggestion_offer(&suggestion, flags->name);
    error_set(error, NOWHERE, "unknown flag %.60s%s", typed, suggestion_phrase(&suggestion, "--"));
    free(typed);
    return false;
}

/* NULL for an unknown flag. getopt takes abbreviations, but a new flag would break those. */
static const struct flag *identify(const struct flag *flags, int code, const char *word)
{
    if (code >= FIRST_LONG_FLAG) {
        const struct flag *flag = &flags[code - FIRST_LONG_FLAG];
        return strcspn(word + 2, "=") == strlen(flag->name) ? flag : NULL;
    }
    for (; code && flags->name; flags++)
        if (flags->letter == code)
            return flags;
    return NULL;
}

static void describe_flags(const struct flag *flags, struct option *long_flags, char *letters)
{
    letters = stpcpy(letters, "-:");
    for (int i = 0; flags[i].name; i++) {
        long_flags[i] =
            (struct option){.name = flags[i].name,
                            .has_arg = flags[i].placeholder ? required_argument : no_argument,
                            .val = FIRST_LONG_FLAG + i};
        if (flags[i].letter)
            *letters++ = flags[i].letter;
        if (flags[i].letter && flags[i].placeholder)
            *letters++ = ':';
    }
    *letters = '\0';
}

struct parser {
    struct options *options;
    const struct command *commands;
    const struct flag *flags;
    size_t flag_count;
    bool *is_used; /* for each flag */
};

/* `code` is what getopt made of `word`. */
static bool read_flag(struct parser *parser, int code, const char *word, struct error *error)
{
    const bool is_faulty = code == '?' || code == ':';
    const struct flag *flag = identify(parser->flags, is_faulty ? optopt : code, word);
    if (!flag)
        return fail_on_unknown_flag(parser->options, parser->flags, word, error);
    if (is_faulty)
        return fail(error, "--%s takes %s", flag->name,
                    flag->placeholder ? flag->placeholder : "no value");

    parser->is_used[flag - parser->flags] = true;
    if (flag->switch_on) {
        flag->switch_on(parser->options);
        return true;
    }
    const struct node value = {.text = optarg};
    return flag->read(parser->options, flag, &value, error);
}

static bool read_words(struct parser *parser, int argc, char **argv, struct error *error)
{
    struct options *options = parser->options;
    struct option *long_flags =
        pool_zeroed(&options->pool, parser->flag_count + 1, sizeof *long_flags);
    char *letters = pool_zeroed(&options->pool, parser->flag_count + 2, 2);
    describe_flags(parser->flags, long_flags, letters);
    for (;;) {
        const char *word = argv[optind];
        const int code = getopt_long(argc, argv, letters, long_flags, NULL);
        if (code == -1)
            break;
        const bool is_read = code == OPERAND ? add_operand(options, parser->commands, optarg, error)
                                             : read_flag(parser, code, word, error);
        if (!is_read)
            return false;
    }

    /* The rest follow a --. */
    options->own_operand_count = options->operands.count;
    for (int i = optind; i < argc; i++)
        if (!add_operand(options, parser->commands, argv[i], error))
            return false;
    return true;
}

/* Flags may come before the command, so they are checked against it only now. */
static bool check_command(const struct parser *parser, struct error *error)
{
    const struct command *command = parser->options->command;
    if (!command)
        return fail(error, "no command; puzzlebatch --help lists them");
    for (size_t i = 0; i < parser->flag_count; i++) {
        const struct flag *flag = &parser->flags[i];
        if (!parser->is_used[i] || flag->commands & command->bit)
            continue;
        const bool belongs_in_job = flag->key && command->bit & (RUN | WATCH);
        return fail(error, "%s has no flag --%s%s", command->name, flag->name,
                    belongs_in_job ? "; set it in the job file" : "");
    }
    const struct result_options *result = &parser->options->pass.result;
    if (result->update && result->no_state)
        return fail(error, "--no-state does not go with --update, which needs the state");
    const size_t count = parser->options->operands.count;
    if (count < command->least_operands || count > command->most_operands)
        return fail(error, "usage: puzzlebatch %s %s; --help says more", command->name,
                    command->operands);
    return true;
}

bool parse_command_line(struct options *options, const struct command *commands, int argc,
                        char **argv, struct error *error)
{
    *options = (struct options){
        .task.kind = NODE_MAP, .poll = DEFAULT_POLL_SECONDS, .memory_limit = DEFAULT_MEMORY_LIMIT};
    struct parser parser = {.options = options, .commands = commands};
    parser.flags = flags_list(&options->pool);
    while (parser.flags[parser.flag_count].name)
        parser.flag_count++;
    parser.is_used = pool_zeroed(&options->pool, parser.flag_count, sizeof *parser.is_used);

    if (!read_words(&parser, argc, argv, error))
        return false;
    if (options->help || options->version)
        return true;
    return check_command(&parser, error);
}
