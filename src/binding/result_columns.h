/* The columns of a result. */
#pragma once

#include "binding/columns.h"
#include "job/settings.h"

/* Sets `columns->result`, by its shape. */
void describe_result(struct columns *columns, const struct query_settings *settings);
