#include "solver/value/value.h"

#include <stdlib.h>

void value_clear(struct value *value)
{
    if (value->fraction)
        mpq_clear(value->fraction);
    free(value->fraction);
    buffer_clear(&value->text);
}
