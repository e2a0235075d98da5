/* What a line of JSON Lines is made of. */
#pragma once

#include "io/rows.h"

enum { MAX_JSON_DEPTH = 256 };

struct member {
    struct text name, value;
    enum cell_type type;
};
