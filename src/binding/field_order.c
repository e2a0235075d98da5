#include "binding/field_order.h"

/* The column that is read as the parameter's own field, or NOT_FOUND. */
static int field_of(const struct binding *binding, int parameter)
{
    const struct argument_column *source = binding_find_source(binding, parameter);
    if (source && source->formula && source->formula->expression->name_count > 1)
        return NOT_FOUND;
    return binding->columns[parameter];
}

/* Where several parameters share a field, the first counts. */
static bool is_first_user(const struct binding *binding, int parameter)
{
    const int field = field_of(binding, parameter);
    for (int i = 0; i < parameter; i++)
        if (field_of(binding, i) == field)
            return false;
    return field != NOT_FOUND;
}

static bool is_in_order(const struct binding *binding)
{
    int last = NOT_FOUND;
    for (int i = 0; i < binding->puzzle->parameter_count; i++) {
        if (!is_first_user(binding, i))
            continue;
        if (field_of(binding, i) < last)
            return false;
        last = field_of(binding, i);
    }
    return true;
}

static bool is_a_field(const struct binding *binding, int column)
{
    for (int i = 0; i < binding->puzzle->parameter_count; i++)
        if (field_of(binding, i) == column)
            return true;
    return false;
}

static void offer_header(struct buffer *out, const struct columns *columns)
{
    const struct binding *binding = columns->bindings;
    buffer_add_string(out, "--header ");
    for (int i = 0; i < binding->puzzle->parameter_count; i++)
        if (is_first_user(binding, i))
            buffer_format(out, "%.*s,", TEXT_FORMAT(columns->names.at[field_of(binding, i)]));
    for (int column = 0; column < (int)columns->names.count; column++)
        if (!is_a_field(binding, column))
            buffer_format(out, "%.*s,", TEXT_FORMAT(columns->names.at[column]));
    out->size--;
}

static void offer_line(struct buffer *out, const struct columns *columns)
{
    const struct binding *binding = columns->bindings;
    buffer_add_string(out, "--line '");
    for (int i = 0; i < binding->puzzle->parameter_count; i++)
        if (is_first_user(binding, i))
            buffer_format(out, "{%.*s} ", TEXT_FORMAT(columns->names.at[field_of(binding, i)]));
    out->size--;
    buffer_add_byte(out, '\'');
}

void field_order_check(struct matcher *matcher)
{
    struct columns *columns = matcher->columns;
    if (matcher->failed || columns->binding_count != 1 || is_in_order(columns->bindings))
        return;
    struct buffer offer = {0};
    if (matcher->settings->order_rule == ORDER_BY_HEADER)
        offer_header(&offer, columns);
    else
        offer_line(&offer, columns);
    matcher->failed = true;
    error_set(matcher->error, NOWHERE,
              "the order %s is not the puzzle's, and a judge's file does not record it; state the "
              "order that is meant, as in %.400s",
              columns_list_names(columns), buffer_string(&offer));
    buffer_clear(&offer);
}
