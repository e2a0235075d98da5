/* Writes a judge's answers, a line to a query; or, with no answers, the queries in their layout. */
#pragma once

#include "io/writer.h"

extern const struct writer_methods judge_writer;
