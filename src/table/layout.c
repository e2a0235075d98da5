#include "table/layout.h"

#include "base/name.h"

enum { OWN_NAME_RANK = 3 };

/* The state of one layout_match(). It goes on past a failure, and reports the first. */
struct matcher {
    const struct request *request;
    struct layout *layout;
    struct error *error;
    bool failed;
};

/* The column with the best claim so far, and one that equals it. */
struct contest {
    int rank, winner, rival;
};

#define NO_CONTESTANTS ((struct contest){0, NOT_FOUND, NOT_FOUND})

static void enter(struct contest *contest, size_t column, int rank)
{
    if (rank > contest->rank)
        *contest = (struct contest){rank, (int)column, NOT_FOUND};
    else if (rank > 0 && rank == contest->rank && contest->rival == NOT_FOUND)
        contest->rival = (int)column;
}

static int decide(struct matcher *matcher, struct contest contest, const char *prize)
{
    if (contest.rival != NOT_FOUND && !matcher->failed) {
        const struct text *names = matcher->layout->names.at;
        error_set(matcher->error, (struct position){0},
                  "columns %d (%.*s) and %d (%.*s) could both be %s; rename one, or choose with "
                  "columns",
                  contest.winner + 1, TEXT_FORMAT(text_clip(names[contest.winner], 60)),
                  contest.rival + 1, TEXT_FORMAT(text_clip(names[contest.rival], 60)), prize);
        matcher->failed = true;
    }
    return contest.winner;
}

static void list_names(struct cells names, struct buffer *list)
{
    for (size_t i = 0; i < names.count && list->size < 400; i++)
        buffer_add_item(list, names.at[i]);
}

/* The column that the user named, which must exist. Its exact spelling wins. */
static int find_named(struct matcher *matcher, const char *name)
{
    const struct cells names = matcher->layout->names;
    struct contest contest = NO_CONTESTANTS;
    for (size_t i = 0; i < names.count; i++)
        enter(&contest, i,
              text_equal(names.at[i], text_of(name)) + name_matches(names.at[i], text_of(name)));
    if (contest.winner == NOT_FOUND && !matcher->failed) {
        struct buffer seen = {0};
        list_names(names, &seen);
        error_set(matcher->error, (struct position){0}, "there is no column %s among %s", name,
                  buffer_string(&seen));
        buffer_clear(&seen);
        matcher->failed = true;
    }
    return decide(matcher, contest, name);
}

static bool is_named(const char *given, struct text name)
{
    return given && name_matches(name, text_of(given));
}

/* An alias has no claim on a column that the user gave another use, and less on another's own. */
static int alias_rank(const struct request *request, const struct topic *topic, struct text name)
{
    if (is_named(request->claim_column, name) || is_named(request->puzzle_column, name))
        return 0;
    for (int i = 0; i < MAX_PARAMETERS; i++)
        if (is_named(topic->overrides[i].column, name))
            return 0;
    for (size_t i = 0; i < request->topic_count; i++)
        for (const struct parameter *other = request->topics[i].puzzle->parameters; other->name;
             other++)
            if (is_named(other->name, name))
                return OWN_NAME_RANK - 2;
    return OWN_NAME_RANK - 1;
}

static int find_by_name(struct matcher *matcher, const struct topic *topic,
                        const struct parameter *parameter)
{
    const struct cells names = matcher->layout->names;
    struct contest contest = NO_CONTESTANTS;
    for (size_t i = 0; i < names.count; i++) {
        const enum naming naming = parameter_naming(parameter, names.at[i]);
        if (naming != NAMING_NONE)
            enter(&contest, i,
                  naming == NAMING_OWN ? OWN_NAME_RANK
                                       : alias_rank(matcher->request, topic, names.at[i]));
    }
    matcher->layout->alias_count += contest.rank > 0 && contest.rank < OWN_NAME_RANK;
    return decide(matcher, contest, parameter->name);
}

uint64_t topic_fallback(const struct topic *topic, int parameter)
{
    const struct parameter *described = &topic->puzzle->parameters[parameter];
    const struct override *override = &topic->overrides[parameter];
    return override->has_fallback ? override->fallback
           : described->optional  ? described->fallback
                                  : NO_ARGUMENT;
}

bool topic_needs(const struct topic *topic, int parameter)
{
    const struct parameter *described = &topic->puzzle->parameters[parameter];
    return parameter_is_read(described, topic->wanted) && !described->optional &&
           !topic->overrides[parameter].has_fallback;
}

static void bind(struct matcher *matcher, const struct topic *topic, struct binding *binding)
{
    struct layout *layout = matcher->layout;
    *binding = (struct binding){.puzzle = topic->puzzle, .wanted = topic->wanted};
    for (int i = 0; topic->puzzle->parameters[i].name; i++) {
        const struct parameter *parameter = &topic->puzzle->parameters[i];
        const struct override *override = &topic->overrides[i];
        const bool read = parameter_is_read(parameter, topic->wanted);
        const int named = override->column ? find_named(matcher, override->column) : NOT_FOUND;
        const int column = !read              ? NOT_FOUND
                           : override->column ? named
                                              : find_by_name(matcher, topic, parameter);
        binding->columns[i] = column;
        binding->fallbacks[i] = topic_fallback(topic, i);
        if (column != NOT_FOUND || topic_needs(topic, i))
            binding->readings[binding->reading_count++] = (struct reading){
                (size_t)column, parameter->least, parameter->most, i, !topic_needs(topic, i)};
        layout->found_count += column != NOT_FOUND;
        /* A mixed file need not have columns for the puzzles that it never asks about. */
        layout->missing_count +=
            column == NOT_FOUND && topic_needs(topic, i) && !matcher->request->puzzle_column;
    }
}

bool layout_match(struct layout *layout, const struct request *request, struct cells names,
                  char delimiter, struct error *error)
{
    *layout = (struct layout){
        .names = names,
        .binding_count = request->topic_count,
        .puzzle_column = NOT_FOUND,
        .claim_column = NOT_FOUND,
        .style = {request->decimal_mark, .comma_groups = delimiter == ','},
    };
    struct matcher matcher = {request, layout, error, false};
    if (request->puzzle_column) {
        layout->puzzle_column = find_named(&matcher, request->puzzle_column);
        layout->missing_count += layout->puzzle_column == NOT_FOUND;
    }
    for (size_t i = 0; i < request->topic_count; i++)
        bind(&matcher, &request->topics[i], &layout->bindings[i]);
    if (request->claim_column)
        layout->claim_column = find_named(&matcher, request->claim_column);
    if (layout_is_header(layout))
        return !matcher.failed;

    struct buffer wanted = {0}, seen = {0};
    request_list_columns(request, &wanted);
    list_names(names, &seen);
    error_set(error, (struct position){0}, "wanted the columns %s; saw %s", buffer_string(&wanted),
              names.count > 0 ? buffer_string(&seen) : "none");
    buffer_clear(&wanted);
    buffer_clear(&seen);
    return false;
}

void request_list_columns(const struct request *request, struct buffer *list)
{
    if (request->puzzle_column) {
        buffer_format(list, "%s and a parameter", request->puzzle_column);
        return;
    }
    const struct topic *topic = request->topics;
    for (int i = 0; topic->puzzle->parameters[i].name; i++) {
        const char *column = topic->overrides[i].column;
        if (topic_needs(topic, i))
            buffer_add_item(list, text_of(column ? column : topic->puzzle->parameters[i].name));
    }
    if (list->size == 0)
        buffer_format(list, "%s or another parameter", topic->puzzle->parameters[0].name);
}

static bool is_used(const struct layout *layout, int column)
{
    for (size_t i = 0; i < layout->binding_count; i++)
        for (size_t j = 0; j < layout->bindings[i].reading_count; j++)
            if (layout->bindings[i].readings[j].column == (size_t)column)
                return true;
    return column == layout->puzzle_column || column == layout->claim_column;
}

int layout_find_misspelling(const struct layout *layout, const struct parameter *parameter)
{
    for (int column = 0; column < (int)layout->names.count; column++) {
        const struct text name = layout->names.at[column];
        bool resembles = name_resembles(name, text_of(parameter->name));
        for (int i = 0; i < MAX_ALIASES && parameter->aliases[i]; i++)
            resembles |= name_resembles(name, text_of(parameter->aliases[i]));
        if (resembles && !is_used(layout, column))
            return column;
    }
    return NOT_FOUND;
}
