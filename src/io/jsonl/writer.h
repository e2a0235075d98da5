/* Writes JSON Lines. An object that was read as one is echoed, with new members before its end. */
#pragma once

#include "io/writer.h"

extern const struct writer_methods jsonl_writer;
