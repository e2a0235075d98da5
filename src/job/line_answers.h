/* The answers that a `line` names, which a task wants unless it lists its own. */
#pragma once

#include "job/settings.h"

/* Sets the task's answers, unless the line names none. */
void line_answers_take(struct settings *settings);

/*
 * What is left of the `wanted` answers, once some of the line's fields prove to be these columns.
 */
unsigned line_answers_narrow(const struct query_settings *settings, struct cells columns,
                             unsigned wanted);
