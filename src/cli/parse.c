/* Reads the words of a command line. */
#include <getopt.h>
#include <math.h>
#include <stdlib.h>

#include "cli/flags.h"

enum { OPERAND = 1, FIRST_LONG_FLAG = 256 };

#define DEFAULT_POLL_SECONDS 30

static bool add_operand(struct options *options, const struct command *commands, const char *word,
                        struct error *error)
{
    if (options->command) {
        ARRAY_PUSH(options->operands, word);
        return true;
    }
    if (strcmp(word, "help") == 0)
        return options->help = true;
    struct suggestion suggestion = {.typed = word};
    for (; commands->name && strcmp(commands->name, word) != 0; commands++)
        suggestion_offer(&suggestion, commands->name);
    options->command = commands->name ? commands : NULL;
    return commands->name ||
           fail(error, "unknown command '%.60s'%s", word, suggestion_phrase(&suggestion, ""));
}

static bool fail_on_unknown_flag(const struct options *options, const struct flag *flags,
                                 const char *word, struct error *error)
{
    char *typed = text_duplicate((struct text){word, strcspn(word, "=")});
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
            (struct option){flags[i].name, flags[i].placeholder ? required_argument : no_argument,
                            NULL, FIRST_LONG_FLAG + i};
        if (flags[i].letter)
            *letters++ = flags[i].letter;
        if (flags[i].letter && flags[i].placeholder)
            *letters++ = ':';
    }
    *letters = '\0';
}

static bool read_words(struct options *options, const struct command *commands,
                       const struct flag *flags, size_t count, bool *used, int argc, char **argv,
                       struct error *error)
{
    struct option *long_flags = pool_zeroed(&options->pool, count + 1, sizeof *long_flags);
    char *letters = pool_zeroed(&options->pool, count + 2, 2);
    describe_flags(flags, long_flags, letters);

    for (int at = 1, code; (code = getopt_long(argc, argv, letters, long_flags, NULL)) != -1;
         at = optind) {
        if (code == OPERAND) {
            if (!add_operand(options, commands, optarg, error))
                return false;
            continue;
        }
        const bool faulty = code == '?' || code == ':';
        const struct flag *flag = identify(flags, faulty ? optopt : code, argv[at]);
        if (!flag)
            return fail_on_unknown_flag(options, flags, argv[at], error);
        if (faulty)
            return fail(error, "--%s takes %s", flag->name,
                        flag->placeholder ? flag->placeholder : "no value");
        used[flag - flags] = true;
        if (!flag->read(options, flag, &(struct node){.text = optarg}, error))
            return false;
    }
    options->own_operand_count = options->operands.count;
    for (; optind < argc; optind++)
        if (!add_operand(options, commands, argv[optind], error))
            return false;
    return true;
}

bool parse_command_line(struct options *options, const struct command *commands, int argc,
                        char **argv, struct error *error)
{
    *options = (struct options){
        .task.kind = NODE_MAP, .pass.result.settle = NAN, .poll = DEFAULT_POLL_SECONDS};
    const struct flag *flags = flags_list(&options->pool);
    size_t count = 0;
    while (flags[count].name)
        count++;
    bool *used = pool_zeroed(&options->pool, count, sizeof *used);
    if (!read_words(options, commands, flags, count, used, argc, argv, error))
        return false;
    const struct command *command = options->command;
    if (options->help || options->version)
        return true;
    if (!command)
        return fail(error, "no command; puzzlebatch --help lists them");

    for (size_t i = 0; flags[i].name; i++)
        if (used[i] && !(flags[i].commands & command->bit))
            return fail(error, "%s has no flag --%s%s", command->name, flags[i].name,
                        flags[i].key && command->bit & (RUN | WATCH) ? "; set it in the job file"
                                                                     : "");
    if (options->operands.count < command->least_operands ||
        options->operands.count > command->most_operands)
        return fail(error, "usage: puzzlebatch %s %s; --help says more", command->name,
                    command->operands);
    if (isnan(options->pass.result.settle))
        options->pass.result.settle = command->bit == WATCH ? 1 : 0;
    return true;
}
