#include "binding/members.h"

#include "binding/match.h"

/* Fills `error` if the names lack a parameter. */
static bool has_parameters(struct cells names, const struct header_rules *rules,
                           struct columns *columns, struct error *error)
{
    columns_clear(columns);
    /* Any other mismatch makes only its rows bad. */
    (void)columns_match(columns, rules, (struct heading){.names = names}, error);
    return columns->missing_count == 0;
}

static bool fail_without_query(const struct reader *reader, const struct header_rules *rules,
                               const struct error *mismatch, struct error *error)
{
    const char *advice = reader->advice ? reader->advice : "";
    if (!*mismatch->message)
        return fail(error, "no line is a JSON object%s", advice);
    return fail(error, "no line %s: %.700s%s", rules->test_of_query, mismatch->message, advice);
}

bool members_check(struct reader *reader, const struct header_rules *rules, bool *may_lack_queries,
                   struct error *error)
{
    struct columns columns = {0};
    struct error first_mismatch = {0};
    bool is_readable = true;
    bool has_lines = false;
    bool is_settled = false;
    while (!is_settled) {
        enum sighting sighting;
        struct cells names;
        is_readable = reader->methods->sight(reader, &sighting, &names, error);
        if (!is_readable || sighting == SIGHTED_END)
            break;
        has_lines = true;

        *may_lack_queries = sighting == SIGHTED_LIMIT;
        is_settled = sighting == SIGHTED_FAILURE || *may_lack_queries;
        if (sighting != SIGHTED_ROW || (columns.bindings && cells_equal(columns.names, names)))
            continue;
        struct error mismatch;
        is_settled = has_parameters(names, rules, &columns, &mismatch);
        if (!is_settled && !*first_mismatch.message)
            first_mismatch = mismatch;
    }
    columns_clear(&columns);
    if (!is_readable)
        return false;
    if (has_lines && !is_settled)
        return fail_without_query(reader, rules, &first_mismatch, error);
    return true;
}
