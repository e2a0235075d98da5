#include "engine/matcher.h"

void contest_enter(struct contest *contest, int column, int rank)
{
    if (rank > contest->rank)
        *contest = (struct contest){rank, column, NOT_FOUND};
    else if (rank > 0 && rank == contest->rank && contest->rival == NOT_FOUND)
        contest->rival = column;
}

int matcher_decide(struct matcher *matcher, struct contest contest, struct text prize)
{
    const struct text *names = matcher->columns->names.at;
    if (contest.rival != NOT_FOUND && !matcher->failed) {
        matcher->failed = matcher->clashed = true;
        error_set(matcher->error, NOWHERE,
                  "columns %d (%.*s) and %d (%.*s) could both be %.*s; rename one, or choose with "
                  "columns",
                  contest.winner + 1, TEXT_FORMAT(text_clip(names[contest.winner], 60)),
                  contest.rival + 1, TEXT_FORMAT(text_clip(names[contest.rival], 60)),
                  TEXT_FORMAT(prize));
    }
    return contest.winner;
}

bool columns_have(const struct columns *columns, struct text name)
{
    return name_index_find(&columns->index, name, NOT_FOUND) != NOT_FOUND;
}

int matcher_find_named(struct matcher *matcher, struct text name)
{
    struct columns *columns = matcher->columns;
    struct contest contest = NO_CONTESTANTS;
    FOR_EACH_MATCH(column, columns, name)
        contest_enter(&contest, column, 1 + text_equal(columns->names.at[column], name));
    if (contest.winner == NOT_FOUND && !matcher->failed && !matcher->is_lenient)
        matcher->failed = !fail(matcher->error, "there is no column %.*s among %s",
                                TEXT_FORMAT(name), columns_list_names(columns));
    return matcher_decide(matcher, contest, name);
}

const char *columns_list_names(struct columns *columns)
{
    struct buffer list = {0};
    for (size_t i = 0; i < columns->names.count && list.size < 400; i++)
        buffer_add_item(&list, columns->names.at[i]);
    return columns->names.count > 0 ? pool_adopt(&columns->pool, buffer_string(&list)) : "none";
}
