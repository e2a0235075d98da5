#include "marking/handout_file.h"

#include "binding/table_walk.h"
#include "io/formats.h"
#include "marking/bank.h"

struct hashing {
    struct key_columns keys;
    int question;
    uint64_t hash;
    bool has_rows;
};

static void match(const struct header_rules *rules, struct matcher *matcher)
{
    static const char *const names[] = {"id", "question", "answer"};
    (void)rules;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (columns_have(matcher->columns, text_of(names[i])))
            matcher->columns->found_count++;
        else
            matcher->columns->missing_count++;
    }
    /* A marked result has those too. */
    if (columns_have(matcher->columns, TEXT("verdict")))
        matcher->columns->missing_count++;
    if (!columns_are_header(matcher->columns))
        buffer_add_string(&matcher->lack, "it is no handout");
}

static bool take_heading(void *context, struct heading heading, struct error *error)
{
    (void)error;
    struct hashing *hashing = context;
    struct columns columns;
    columns_init(&columns, heading.names);
    hashing->keys.set = columns_find(&columns, TEXT("set"));
    hashing->keys.id = columns_find(&columns, TEXT("id"));
    hashing->question = columns_find(&columns, TEXT("question"));
    columns_clear(&columns);
    return true;
}

static bool take_row(void *context, struct result_row *row, struct error *error)
{
    (void)error;
    struct hashing *hashing = context;
    const struct question_key key = question_key_of(hashing->keys, row);
    const struct text question = row_cell(row, hashing->question);
    hashing->hash = hash_combine(hashing->hash, text_hash(key.set));
    hashing->hash = hash_combine(hashing->hash, text_hash(key.id));
    hashing->hash = hash_combine(hashing->hash, text_hash(question));
    hashing->has_rows = true;
    return true;
}

bool handout_file_hash(const char *name, int descriptor, uint64_t *hash)
{
    struct hashing hashing = {0};
    const struct table_visitor visitor = {
        .rules = rules_for_names(match, NULL),
        .take_heading = take_heading,
        .take_row = take_row,
        .context = &hashing,
    };
    const struct read_settings settings = {.rows_may_differ = true};
    struct outcome outcome = {.input = name};
    struct reader *reader = format_open(&settings, name, descriptor, &outcome.error);
    /* One that is spoilt further down is still a handout, though no longer the same. */
    const bool is_whole = reader && table_walk(&visitor, reader, &outcome);
    reader_close(reader);
    outcome_clear(&outcome);
    *hash = hash_combine(hashing.hash, is_whole);
    return hashing.has_rows;
}
