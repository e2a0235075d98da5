/* What each flag means. */
#include <math.h>
#include <stdio.h>

#include "cli/options.h"
#include "table/number.h"

#define MAX_SECONDS 1e9

#define SWITCH_READER(function, effect)                                                            \
    static bool function(struct options *options, const struct flag *flag,                         \
                         const struct node *value, struct error *error)                            \
    {                                                                                              \
        (void)flag, (void)value, (void)error;                                                      \
        (effect);                                                                                  \
        return true;                                                                               \
    }

SWITCH_READER(read_help, options->help = true)
SWITCH_READER(read_version, options->version = true)
SWITCH_READER(read_verbose, options->verbosity = VERBOSE)
SWITCH_READER(read_quiet, options->verbosity = QUIET)
SWITCH_READER(read_no_memo, options->no_memo = true)
SWITCH_READER(read_update, options->pass.result.update = true)
SWITCH_READER(read_dry_run, options->pass.result.dry_run = true)

static bool read_threads(struct options *options, const struct flag *flag, const struct node *value,
                         struct error *error)
{
    return node_whole(value, flag->name, 1, MAX_THREADS, &options->threads, error);
}

static bool read_memo_limit(struct options *options, const struct flag *flag,
                            const struct node *value, struct error *error)
{
    options->has_memo_limit = true;
    return node_size(value, flag->name, &options->memo_limit, error);
}

/* NAN if it is no number, or out of range. */
static double seconds_in(const struct node *value)
{
    mpq_t exact;
    mpq_init(exact);
    const bool valid = number_read_real(text_of(value->text), 0, exact) && mpq_sgn(exact) >= 0 &&
                       mpq_cmp_ui(exact, (unsigned long)MAX_SECONDS, 1) <= 0;
    const double seconds = valid ? mpq_get_d(exact) : NAN;
    mpq_clear(exact);
    return seconds;
}

static bool read_settle(struct options *options, const struct flag *flag, const struct node *value,
                        struct error *error)
{
    options->pass.result.settle = seconds_in(value);
    return options->pass.result.settle >= 0 ||
           fail(error, "--%s: '%.60s' is not a number of seconds", flag->name, value->text);
}

static bool read_poll(struct options *options, const struct flag *flag, const struct node *value,
                      struct error *error)
{
    options->poll = seconds_in(value);
    return options->poll > 0 ||
           fail(error, "--%s: '%.60s' is not a number of seconds above 0", flag->name, value->text);
}

static bool read_shard(struct options *options, const struct flag *flag, const struct node *value,
                       struct error *error)
{
    struct pass_options *pass = &options->pass;
    const struct number_style style = {0};
    const struct text index = {value->text, strcspn(value->text, "/")};
    return (value->text[index.size] && number_read_whole(index, style, &pass->shard) == NUMBER_OK &&
            number_read_whole(text_of(value->text + index.size + 1), style, &pass->shard_count) ==
                NUMBER_OK &&
            pass->shard < pass->shard_count) ||
           fail(error, "--%s: '%.60s' is not I/N with I from 0 to N - 1", flag->name, value->text);
}

static bool read_report(struct options *options, const struct flag *flag, const struct node *value,
                        struct error *error)
{
    return node_text(value, flag->name, &options->pass.report, error);
}

static bool read_task_key(struct options *options, const struct flag *flag,
                          const struct node *value, struct error *error)
{
    if (strchr(flag->value, '='))
        return options_add_entry(options, flag->key, value->text, error);
    options_set(options, flag->key, value->text);
    return true;
}

static const struct flag own_flags[] = {
    {"update", 0, NULL, "skip the results that are current", RUN, read_update},
    {"settle", 0, "SECONDS", "skip inputs this fresh (run: 0, watch: 1)", RUN | WATCH, read_settle},
    {"poll", 0, "SECONDS", "look at least this often (30)", WATCH, read_poll},
    {"dry-run", 0, NULL, "check, and print what would be written", RUN, read_dry_run},
    {"shard", 0, "I/N", "make share I of the results, 0 <= I < N", RUN, read_shard},
    {"report", 0, "FILE", "append a CSV row per result", RUN | WATCH, read_report},
    {"threads", 'j', "N", "use N threads (all processors)", ALL_COMMANDS, read_threads},
    {"memo-limit", 0, "SIZE", "hold the memo within SIZE (256M)", ALL_COMMANDS, read_memo_limit},
    {"no-memo", 0, NULL, "remember nothing between rows", ALL_COMMANDS, read_no_memo},
    {"verbose", 'v', NULL, "sum up each file, and show its columns", ALL_COMMANDS, read_verbose},
    {"quiet", 'q', NULL, "report only failures", ALL_COMMANDS, read_quiet},
    {"help", 'h', NULL, "show this help", ALL_COMMANDS, read_help},
    {"version", 0, NULL, "show the version", ALL_COMMANDS, read_version},
};

static struct flag flag_of_key(const struct task_key *key)
{
    const bool shapes_answers = strcmp(key->name, "digits") == 0 ||
                                strcmp(key->name, "decimals") == 0 ||
                                strcmp(key->name, "max_steps") == 0;
    struct flag flag = {
        .letter = strcmp(key->name, "output") == 0 ? 'o' : 0,
        .value = key->value,
        .summary = key->summary,
        .commands = SOLVE | (shapes_answers ? EXPLAIN : 0),
        .read = read_task_key,
        .key = key->name,
    };
    snprintf(flag.name, sizeof flag.name, "%s", key->name);
    for (char *underscore; (underscore = strchr(flag.name, '_'));)
        *underscore = '-';
    return flag;
}

void flags_list(struct flag flags[MAX_FLAGS + 1])
{
    _Static_assert(COUNT_OF(own_flags) + MAX_TASK_KEYS <= MAX_FLAGS, "MAX_FLAGS is too small");
    for (const struct task_key *key = task_keys; key->name; key++)
        *flags++ = flag_of_key(key);
    for (size_t i = 0; i < COUNT_OF(own_flags); i++)
        *flags++ = own_flags[i];
    *flags = (struct flag){0};
}
