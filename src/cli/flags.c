#include "cli/flags.h"

#include "base/whole.h"

static void set_help(struct options *options)
{
    options->help = true;
}

static void set_version(struct options *options)
{
    options->version = true;
}

static void set_verbose(struct options *options)
{
    options->verbosity = VERBOSE;
}

static void set_quiet(struct options *options)
{
    options->verbosity = QUIET;
}

static void set_no_memo(struct options *options)
{
    options->no_memo = true;
}

static void set_update(struct options *options)
{
    options->pass.result.update = true;
}

static void set_dry_run(struct options *options)
{
    options->pass.result.dry_run = true;
}

static void set_check(struct options *options)
{
    options->only_checks = true;
}

static void set_no_state(struct options *options)
{
    options->pass.result.no_state = true;
}

static void set_brief_report(struct options *options)
{
    options->brief_report = true;
}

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
    options->has_settle = true;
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

static bool read_memory_limit(struct options *options, const struct flag *flag,
                              const struct node *value, struct error *error)
{
    if (!node_size(value, flag->name, &options->memory_limit, error))
        return false;
    /* Judges give their limits in megabytes, so a bare 256 is surely a slip. */
    if (options->memory_limit < 1 << 20)
        return fail(error, "--%s is at least 1M; write it with its unit, as in 256M", flag->name);
    return true;
}

static bool parse_shard(struct text text, struct pass_options *pass)
{
    const struct number_style style = {0};
    const struct text index = text_take_until(&text, '/');
    if (whole_read(index, style, &pass->shard) != WHOLE_OK ||
        whole_read(text, style, &pass->shard_count) != WHOLE_OK)
        return false;
    return pass->shard < pass->shard_count;
}

static bool read_shard(struct options *options, const struct flag *flag, const struct node *value,
                       struct error *error)
{
    if (!parse_shard(text_of(value->text), &options->pass))
        return fail(error, "--%s: '%.60s' is not I/N with I from 0 to N - 1", flag->name,
                    value->text);
    return true;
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
    if (flag->key->uses & KEY_IS_LIST)
        options_add_item(options, flag->key->name, value->text);
    else
        options_set(options, flag->key->name, value->text);
    return true;
}

static const struct flag own_flags[] = {
    {.name = "update",
     .summary = "skip the results that are current",
     .commands = RUN,
     .switch_on = set_update},
    {.name = "no-state",
     .summary = "leave no .puzzlebatch/ beside the results",
     .commands = RUN | SOLVE,
     .switch_on = set_no_state},
    {.name = "settle",
     .placeholder = "SECONDS",
     .summary = "skip inputs this fresh (run: 0, watch: 1)",
     .commands = RUN | WATCH,
     .read = read_settle},
    {.name = "poll",
     .placeholder = "SECONDS",
     .summary = "look at least this often (30)",
     .commands = WATCH,
     .read = read_poll},
    {.name = "dry-run",
     .summary = "check, and print what would be written",
     .commands = RUN,
     .switch_on = set_dry_run},
    {.name = "shard",
     .placeholder = "I/N",
     .summary = "make shard I of the results, 0 <= I < N",
     .commands = RUN,
     .read = read_shard},
    {.name = "report",
     .placeholder = "FILE",
     .summary = "append a CSV row per result",
     .commands = RUN | WATCH,
     .read = read_report},
    {.name = "brief-report",
     .summary = "leave skipped results out of the report",
     .commands = RUN | WATCH,
     .switch_on = set_brief_report},
    {.name = "check",
     .summary = "only check the job, and exit",
     .commands = WATCH,
     .switch_on = set_check},
    {.name = "memory-limit",
     .placeholder = "SIZE",
     .summary = "the most resident memory for a run (2G)",
     .commands = TEST,
     .read = read_memory_limit},
    {.name = "save",
     .placeholder = "FILE",
     .summary = "keep the smallest failing input",
     .commands = TEST,
     .read = read_save},
    {.name = "threads",
     .letter = 'j',
     .placeholder = "N",
     .summary = "use N threads (all processors)",
     .commands = ALL_COMMANDS,
     .read = read_threads},
    {.name = "memo-limit",
     .placeholder = "SIZE",
     .summary = "hold the memo within SIZE (256M)",
     .commands = ALL_COMMANDS,
     .read = read_memo_limit},
    {.name = "no-memo",
     .summary = "remember nothing between rows",
     .commands = ALL_COMMANDS,
     .switch_on = set_no_memo},
    {.name = "verbose",
     .letter = 'v',
     .summary = "sum up each file, and show its columns",
     .commands = ALL_COMMANDS,
     .switch_on = set_verbose},
    {.name = "quiet",
     .letter = 'q',
     .summary = "report only failures",
     .commands = ALL_COMMANDS,
     .switch_on = set_quiet},
    {.name = "help",
     .letter = 'h',
     .summary = "show this help",
     .commands = ALL_COMMANDS,
     .switch_on = set_help},
    {.name = "version",
     .summary = "show the version",
     .commands = ALL_COMMANDS,
     .switch_on = set_version},
};

static struct flag flag_for_key(const struct task_key *key, struct pool *pool)
{
    char *name = pool_adopt(pool, string_duplicate(key->name));
    for (char *c = name; *c; c++)
        if (*c == '_')
            *c = '-';
    unsigned commands = SOLVE;
    if (key->uses & KEY_FOR_EXPLAIN)
        commands |= EXPLAIN;
    if (key->uses & KEY_FOR_TEST)
        commands |= TEST;
    return (struct flag){
        .name = name,
        .letter = key->letter,
        .placeholder = key->placeholder,
        .summary = key->summary,
        .commands = commands,
        .read = read_task_key,
        .key = key,
    };
}

const struct flag *flags_list(struct pool *pool)
{
    ARRAY(struct flag) flags = {0};
    for (const struct task_key *key = task_keys; key->name; key++)
        ARRAY_PUSH(flags, flag_for_key(key, pool));
    for (size_t i = 0; i < COUNT_OF(own_flags); i++)
        ARRAY_PUSH(flags, own_flags[i]);
    ARRAY_PUSH(flags, (struct flag){0});
    return pool_adopt(pool, flags.items);
}
