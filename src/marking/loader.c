#include "marking/loader.h"

#include <stdlib.h>

#include "base/packing.h"
#include "binding/match.h"
#include "binding/second_header.h"
#include "binding/table_walk.h"

static void match(const struct header_rules *rules, struct matcher *matcher)
{
    const struct loader *loader = rules->context;
    keys_match_of_questions(loader->settings, matcher);
    if (keys_of(matcher->columns)->asks != NOT_FOUND && !is_mixed(rules->settings))
        matcher->settings = &loader->with_asks;
    match_parameters(matcher);
}

/* Only its row tells which parameters a question needs, and it takes no default from the task. */
static void prepare_for_asks(struct loader *loader)
{
    loader->with_asks = loader->settings->queries;
    loader->with_asks.puzzles = &loader->puzzle;
    loader->puzzle = *loader->settings->queries.puzzles;
    loader->puzzle.wanted = 0;
    for (int i = 0; i < MAX_PARAMETERS; i++) {
        loader->puzzle.parameters[i].by_default = (struct argument){0};
        loader->puzzle.parameters[i].is_settled = true;
    }
}

void loader_init(struct loader *loader, struct bank *bank, const struct settings *settings)
{
    *loader = (struct loader){
        .bank = bank,
        /* What the task says of its input's format is about the replies alone. */
        .read = {.paths = settings->files.read.paths, .rows_may_differ = true},
        .settings = settings,
        .rules = rules_for_queries(&settings->queries),
    };
    loader->rules.match = match;
    loader->rules.context = loader;
    prepare_for_asks(loader);
}

void loader_clear(struct loader *loader)
{
    map_clear(&loader->headers);
    free(loader->files.items);
    asks_clear(&loader->asks);
}

static bool take_heading(void *context, struct heading heading, struct error *error)
{
    struct loader *loader = context;
    struct buffer spelling = {0};
    pack_count(&spelling, heading.comma_groups);
    pack_count(&spelling, heading.hidden_count);
    for (size_t i = 0; i < heading.names.count; i++)
        pack_sized(&spelling, heading.names.at[i]);
    const uint64_t *known = map_find(&loader->headers, buffer_text(&spelling));
    const bool is_new = !known;
    loader->header = (uint32_t)(is_new ? loader->bank->headers.count : *known);
    map_put(&loader->headers, buffer_text(&spelling), loader->header);
    buffer_clear(&spelling);
    if (!is_new)
        return true;

    struct columns columns;
    if (columns_match(&columns, &loader->rules, heading, error))
        return bank_add_header(loader->bank, columns, error);
    columns_clear(&columns);
    return false;
}

static const char *name_file_of(const struct loader *loader, uint32_t question)
{
    const struct loaded_file *file = loader->files.items + loader->files.count - 1;
    while (file->first_question > question)
        file--;
    return file->name;
}

static bool check_key(const struct loader *loader, const struct question_key *key,
                      struct error *error)
{
    const struct bank *bank = loader->bank;
    if (key->id.size == 0)
        return fail(error, "this question has no id");
    const bool has_set = key->set.size > 0;
    if (bank->entries.count > 0 && has_set != bank->has_sets)
        return fail(error, "this question has %s set, unlike the first in %.400s",
                    has_set ? "a" : "no", name_file_of(loader, 0));
    const uint32_t twin = bank_find(bank, key);
    if (twin == NO_QUESTION)
        return true;

    struct buffer name = {0};
    buffer_add_quoted(&name, key->id);
    if (has_set) {
        buffer_add_string(&name, " of the set ");
        buffer_add_quoted(&name, key->set);
    }
    error_set(error, NOWHERE, "the id %s is given twice, first in %.400s%s", buffer_string(&name),
              name_file_of(loader, twin),
              has_set ? "" : "; a column called set would tell them apart");
    buffer_clear(&name);
    return false;
}

static const char *name_answer(const struct loader *loader, int answer)
{
    return puzzle_answer(loader->settings->queries.puzzle, answer)->name;
}

static bool check_asks(struct loader *loader, struct text cell, struct error *error)
{
    struct bank *bank = loader->bank;
    if (!asks_read(&loader->asks, loader->settings->queries.puzzle, cell, error))
        return false;
    const int answer = loader->asks.answer;
    if (bank->asked_answer != NOT_FOUND && bank->asked_answer != answer)
        return fail(error,
                    "this question asks for %s, and an earlier one for %s; mark each kind in a "
                    "task of its own",
                    name_answer(loader, answer), name_answer(loader, bank->asked_answer));
    bank->asked_answer = answer;
    return true;
}

/* A query that is bad costs only its replies. A row that cannot be told by its id fails all. */
static bool take_row(void *context, struct result_row *row, struct error *error)
{
    struct loader *loader = context;
    const struct bank_header *header = loader->bank->headers.items[loader->header];
    const struct question_key key = question_key_of(header->keys, row);
    const bool may_be_header = key.id.size > 0 && !is_digit(*key.id.bytes);
    if (may_be_header && is_second_header(&loader->rules, &header->columns, row->cells))
        return fail(error, SECOND_HEADER);
    if (!check_key(loader, &key, error))
        return false;
    const int asks = header->keys.asks;
    if (asks != NOT_FOUND && !check_asks(loader, row_cell(row, asks), error))
        return false;
    return bank_add(loader->bank, &key, loader->header, row, error);
}

bool loader_read(struct loader *loader, struct reader *reader, struct outcome *outcome)
{
    const struct loaded_file file = {.name = outcome->input,
                                     .first_question = loader->bank->entries.count};
    ARRAY_PUSH(loader->files, file);
    const struct table_visitor visitor = {.rules = loader->rules,
                                          .take_heading = take_heading,
                                          .take_row = take_row,
                                          .context = loader,
                                          .may_read_ahead = loader->may_read_ahead};
    return table_walk(&visitor, reader, outcome);
}
