/* What each flag means. */
#include "cli/flags.h"

#include "value/whole.h"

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
SWITCH_READER(read_check, options->only_checks = true)
SWITCH_READER(read_brief_report, options->brief_report = true)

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

static bool read_settle(struct options *options, const struct flag *flag, const struct node *value,
                        struct error *error)
{
    return node_seconds(value, flag->name, true, &options->pass.result.settle, error);
}

static bool read_poll(struct options *options, const struct flag *flag, const struct node *value,
                      struct error *error)
{
    return node_seconds(value, flag->name, false, &options->poll, error);
}

static bool read_save(struct options *options, const struct flag *flag, const struct node *value,
                      struct error *error)
{
    return node_text(value, flag->name, &options->save, error);
}

static bool read_shard(struct options *options, const struct flag *flag, const struct node *value,
                       struct error *error)
{
    struct pass_options *pass = &options->pass;
    const struct number_style style = {0};
    const struct text index = {value->text, strcspn(value->text, "/")};
    return (value->text[index.size] && whole_read(index, style, &pass->shard) == WHOLE_OK &&
            whole_read(text_of(value->text + index.size + 1), style, &pass->shard_count) ==
                WHOLE_OK &&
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
    if (flag->key->uses & KEY_IS_MAPPING)
        return options_add_entry(options, flag->key->name, value->text, error);
    (flag->key->uses & KEY_IS_LIST ? options_add_item : options_set)(options, flag->key->name,
                                                                     value->text);
    return true;
}

static const struct flag own_flags[] = {
    {"update", 0, NULL, "skip the results that are current", RUN, read_update},
    {"settle", 0, "SECONDS", "skip inputs this fresh (run: 0, watch: 1)", RUN | WATCH, read_settle},
    {"poll", 0, "SECONDS", "look at least this often (30)", WATCH, read_poll},
    {"dry-run", 0, NULL, "check, and print what would be written", RUN, read_dry_run},
    {"shard", 0, "I/N", "make share I of the results, 0 <= I < N", RUN, read_shard},
    {"report", 0, "FILE", "append a CSV row per result", RUN | WATCH, read_report},
    {"brief-report", 0, NULL, "leave skipped results out of the report", RUN | WATCH,
     read_brief_report},
    {"check", 0, NULL, "only check the job, and exit", WATCH, read_check},
    {"save", 0, "FILE", "keep the smallest failing input", TEST, read_save},
    {"threads", 'j', "N", "use N threads (all processors)", ALL_COMMANDS, read_threads},
    {"memo-limit", 0, "SIZE", "hold the memo within SIZE (256M)", ALL_COMMANDS, read_memo_limit},
    {"no-memo", 0, NULL, "remember nothing between rows", ALL_COMMANDS, read_no_memo},
    {"verbose", 'v', NULL, "sum up each file, and show its columns", ALL_COMMANDS, read_verbose},
    {"quiet", 'q', NULL, "report only failures", ALL_COMMANDS, read_quiet},
    {"help", 'h', NULL, "show this help", ALL_COMMANDS, read_help},
    {"version", 0, NULL, "show the version", ALL_COMMANDS, read_version},
};

const struct flag *flags_list(struct pool *pool)
{
    ARRAY(struct flag) flags = {0};
    for (const struct task_key *key = task_keys; key->name; key++) {
        char *name = pool_adopt(pool, string_duplicate(key->name));
        for (char *underscore; (underscore = strchr(name, '_'));)
            *underscore = '-';
        ARRAY_PUSH(flags, (struct flag){name, key->letter, key->placeholder, key->summary,
                                        SOLVE | (key->uses & KEY_FOR_EXPLAIN ? EXPLAIN : 0) |
                                            (key->uses & KEY_FOR_TEST ? TEST : 0),
                                        read_task_key, key});
    }
    for (size_t i = 0; i <= COUNT_OF(own_flags); i++)
        ARRAY_PUSH(flags, i < COUNT_OF(own_flags) ? own_flags[i] : (struct flag){0});
    return pool_adopt(pool, flags.items);
}
