#include "io/judge/line.h"

#include "base/name.h"

static struct field field_for_column(const struct table *table, size_t column)
{
    if (!table_has_answer_in(table, column))
        return (struct field){.kind = FIELD_CELL, .column = column};
    return (struct field){.kind = FIELD_ANSWER,
                          .answer = table->answers[column - table->input_count]};
}

static int find_column(const struct table *table, struct text name)
{
    for (size_t i = 0; i < table->names.count; i++)
        if (expression_means_column(name, table->names.at[i]))
            return (int)i;
    return NOT_FOUND;
}

static int find_answer_column(const struct table *table, struct text name)
{
    for (size_t i = 0; i < table->answer_count; i++)
        if (name_matches(name, text_of(table->answer_names[i])))
            return (int)(table->input_count + i);
    return NOT_FOUND;
}

/* An answer wins over an input's column of the same name, but a row keeps its own id. */
static struct field find_field(const struct table *table, struct text name)
{
    int column = find_column(table, name);
    if (!expression_has_operator(name)) {
        if (name_matches(name, TEXT("row")))
            return (struct field){.kind = FIELD_ROW_NUMBER};
        const int answer = find_answer_column(table, name);
        if (answer != NOT_FOUND && !name_matches(name, TEXT("id")))
            column = answer;
    }
    if (column == NOT_FOUND)
        return (struct field){.kind = FIELD_NONE};
    return field_for_column(table, (size_t)column);
}

/* A pattern, while it is read. */
struct line_reader {
    struct line *line;
    const struct table *table;
    struct pool *pool;
    struct error *error;
    struct text braced; /* what the field has between its braces */
};

static bool fail_on_field(const struct line_reader *reader, const char *fault)
{
    return fail(reader->error, "line: {%.*s}%s", TEXT_FORMAT(text_clip(reader->braced, 60)), fault);
}

static bool fail_on_name(const struct line_reader *reader, struct text name, const char *fault)
{
    if (text_equal(name, reader->braced))
        return fail(reader->error, "line: {%.*s} %s", TEXT_FORMAT(text_clip(name, 60)), fault);
    return fail(reader->error, "line: in {%.*s}, %.*s %s",
                TEXT_FORMAT(text_clip(reader->braced, 60)), TEXT_FORMAT(text_clip(name, 60)),
                fault);
}

static bool read_name(const struct line_reader *reader, struct text name, struct field *field)
{
    *field = find_field(reader->table, name);
    if (field->kind == FIELD_ROW_NUMBER)
        reader->line->has_row_number = true;
    if (field->kind == FIELD_NONE)
        return fail_on_name(reader, name, "is not {row}, a column, or one of the task's answers");
    return true;
}

/* NULL unless the field is an answer. */
static const struct answer_kind *kind_of(const struct table *table, const struct field *field)
{
    for (size_t i = 0; field->kind == FIELD_ANSWER && i < table->answer_count; i++)
        if (table->answers[i] == field->answer)
            return table->answer_kinds[i];
    return NULL;
}

/* NULL on failure. */
static const struct line_formula *read_formula(const struct line_reader *reader, struct text text)
{
    struct line_formula *formula = pool_zeroed(reader->pool, 1, sizeof *formula);
    formula->text = text;
    struct error fault;
    if (!expression_read(&formula->expression, text, reader->pool, &fault)) {
        char *phrase = string_format("is no expression: %s", fault.message);
        (void)fail_on_name(reader, text, pool_adopt(reader->pool, phrase));
        return NULL;
    }
    for (size_t i = 0; i < formula->expression.name_count; i++) {
        const struct text name = formula->expression.names[i];
        if (!read_name(reader, name, &formula->operands[i]))
            return NULL;
        const struct answer_kind *kind = kind_of(reader->table, &formula->operands[i]);
        if (kind && kind != &whole_answer) {
            (void)fail_on_name(reader, name, "is no whole number");
            return NULL;
        }
    }
    return formula;
}

/* `parts` is what stands between the square brackets. */
static bool read_slice_parts(const struct line_reader *reader, struct text parts,
                             struct slice *slice)
{
    slice->is_index = !text_has(parts, ':');
    for (int i = 0; i < SLICE_PARTS; i++) {
        const struct text part = i < SLICE_STEP ? text_take_until(&parts, ':') : parts;
        const bool is_needed = slice->is_index && i == SLICE_START;
        if (text_is_blank(part) && !is_needed)
            continue;
        slice->parts[i] = read_formula(reader, part);
        if (!slice->parts[i])
            return false;
    }
    return true;
}

/* The name of a list ends at the first [ or : in its field. */
static struct text name_of_list(struct text braced)
{
    return text_before(braced, MIN(text_find(braced, '['), text_find(braced, ':')));
}

/* The field is a list, and `rest` is what follows its name. */
static bool read_slice(const struct line_reader *reader, struct text rest, struct field *field)
{
    struct slice *slice = pool_zeroed(reader->pool, 1, sizeof *slice);
    *slice = (struct slice){.text = reader->braced, .separator = TEXT(" ")};
    field->kind = FIELD_SLICE;
    field->slice = slice;
    if (text_take(&rest, TEXT("["))) {
        if (!text_has(rest, ']'))
            return fail_on_field(reader, " lacks a ]");
        if (!read_slice_parts(reader, text_take_until(&rest, ']'), slice))
            return false;
    }
    if (text_take(&rest, TEXT(":")))
        slice->separator = rest;
    else if (rest.size > 0)
        return fail_on_field(reader, " may have only a colon and a separator after its ]");
    return true;
}

static bool read_name_with_suffix(const struct line_reader *reader, struct field *field)
{
    const struct text name = name_of_list(reader->braced);
    const struct text suffix = text_from(reader->braced, name.size);
    if (!read_name(reader, name, field))
        return false;
    const struct answer_kind *kind = kind_of(reader->table, field);
    const bool wants_json = text_equal(suffix, TEXT(":json"));
    if (!wants_json && kind && kind->shape == SHAPE_LIST)
        return read_slice(reader, suffix, field);
    if (!wants_json)
        return fail_on_name(reader, name, "is no list, so only :json may follow it");

    struct field *quoted = pool_zeroed(reader->pool, 1, sizeof *quoted);
    *quoted = *field;
    *field = (struct field){.kind = FIELD_JSON, .quoted = quoted};
    return true;
}

/* A column that is really called so wins. */
static bool read_field(const struct line_reader *reader, struct field *field)
{
    const struct text braced = reader->braced;
    const bool is_name = find_field(reader->table, braced).kind != FIELD_NONE;
    if (!is_name && name_of_list(braced).size < braced.size)
        return read_name_with_suffix(reader, field);
    if (is_name || !expression_has_operator(braced))
        return read_name(reader, braced, field);
    *field = (struct field){.kind = FIELD_FORMULA, .formula = read_formula(reader, braced)};
    return field->formula != NULL;
}

/* Takes text off the pattern, through its next field or brace. */
static bool take_field(struct line_reader *reader, struct text *pattern, struct field *field)
{
    struct text before = text_before(*pattern, strcspn(pattern->bytes, "{}"));
    *pattern = text_from(*pattern, before.size);
    *field = (struct field){.kind = FIELD_NONE};

    /* A doubled brace stands for one. */
    if (text_take(pattern, TEXT("{{")) || text_take(pattern, TEXT("}}")) ||
        text_take(pattern, TEXT("}"))) {
        before.size++;
    } else if (text_take(pattern, TEXT("{"))) {
        const bool is_closed = text_has(*pattern, '}');
        reader->braced = text_take_until(pattern, '}');
        if (!is_closed)
            return fail(reader->error, "line: {%.*s lacks its }",
                        TEXT_FORMAT(text_clip(reader->braced, 60)));
        if (!read_field(reader, field))
            return false;
    }
    field->before = before;
    const bool ends_line = pattern->size == 0 || is_line_end(*pattern->bytes);
    field->takes_space_back = ends_line && text_ends_with(before, TEXT(" "));
    return true;
}

static bool add_pattern(struct line_reader *reader, struct text pattern)
{
    while (pattern.size > 0) {
        struct field field;
        if (!take_field(reader, &pattern, &field))
            return false;
        if (field_is_computed(&field))
            reader->line->computes = true;
        ARRAY_PUSH(reader->line->fields, field);
    }
    return true;
}

/* With a space between each two. */
static void add_columns(struct line *line, const struct table *table, size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct field field = field_for_column(table, first + i);
        field.before = i > 0 ? TEXT(" ") : TEXT("");
        ARRAY_PUSH(line->fields, field);
    }
}

bool line_read(struct line *line, const char *pattern, const struct table *table, struct pool *pool,
               struct error *error)
{
    *line = (struct line){0};
    struct line_reader reader = {.line = line, .table = table, .pool = pool, .error = error};
    bool is_valid = true;
    if (pattern)
        is_valid = add_pattern(&reader, text_of(pattern));
    else if (table->answer_count > 0)
        add_columns(line, table, table->input_count, table->answer_count);
    else
        add_columns(line, table, 0, table->input_count);
    pool_adopt(pool, line->fields.items);
    return is_valid;
}

size_t line_count_fields(const struct line *line, enum field_kind kind)
{
    size_t count = 0;
    FOR_EACH(field, line->fields)
        if (field->kind == kind)
            count++;
    return count;
}

bool line_check(const struct line *line, const struct line_row *row, struct buffer *reason)
{
    FOR_EACH(field, line->fields)
        if (!field_check(field, row, reason))
            return false;
    return true;
}

bool line_take_sketch(struct text *pattern, struct line_sketch *sketch)
{
    do {
        text_take_until(pattern, '{');
    } while (text_take(pattern, TEXT("{")));
    if (pattern->size == 0)
        return false;
    const struct text braced = text_take_until(pattern, '}');
    const struct text name = name_of_list(braced);
    *sketch = (struct line_sketch){.name = name, .suffix = text_from(braced, name.size)};
    return true;
}
