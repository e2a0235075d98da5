#include "binding/matcher.h"

#include <stdarg.h>
#include <stdio.h>

enum { LOOSE_SPELLING_RANK = 1, EXACT_SPELLING_RANK };

void contest_enter(struct contest *contest, int column, int rank)
{
    if (rank > contest->rank)
        *contest = (struct contest){.rank = rank, .winner = column, .rival = NOT_FOUND};
    else if (rank > 0 && rank == contest->rank && contest->rival == NOT_FOUND)
        contest->rival = column;
}

void matcher_clash(struct matcher *matcher, const char *format, ...)
{
    if (matcher->failed)
        return;
    matcher->failed = true;
    matcher->clashed = true;
    char message[sizeof matcher->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(matcher->error, NOWHERE, "%s", message);
}

int matcher_decide(struct matcher *matcher, struct contest contest, struct text prize)
{
    if (contest.rival == NOT_FOUND)
        return contest.winner;
    const struct text winner = text_clip(matcher->columns->names.at[contest.winner], 60);
    const struct text rival = text_clip(matcher->columns->names.at[contest.rival], 60);
    matcher_clash(
        matcher,
        "columns %d (%.*s) and %d (%.*s) could both be %.*s; rename one, or choose with columns",
        contest.winner + 1, TEXT_FORMAT(winner), contest.rival + 1, TEXT_FORMAT(rival),
        TEXT_FORMAT(prize));
    return contest.winner;
}

void matcher_lacks(struct matcher *matcher, struct text name)
{
    if (matcher->failed || matcher->is_lenient)
        return;
    matcher->failed = true;
    error_set(matcher->error, NOWHERE, "there is no column %.*s among %s", TEXT_FORMAT(name),
              columns_list_names(matcher->columns));
}

int matcher_find_named(struct matcher *matcher, struct text name)
{
    struct columns *columns = matcher->columns;
    struct contest contest = NO_CONTESTANTS;
    FOR_EACH_MATCH(column, columns, name) {
        const bool is_exact = text_equal(columns->names.at[column], name);
        contest_enter(&contest, column, is_exact ? EXACT_SPELLING_RANK : LOOSE_SPELLING_RANK);
    }
    if (contest.winner == NOT_FOUND)
        matcher_lacks(matcher, name);
    return matcher_decide(matcher, contest, name);
}
