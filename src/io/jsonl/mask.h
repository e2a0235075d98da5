/*
 * Python writes two things that yajl refuses or misreads: NaN and Infinity, and half of a surrogate
 * pair. A masked line has something harmless of the same length in their places.
 */
#pragma once

#include "base/buffer.h"

/* True if the line may have half of a pair, which yajl would take without complaint. */
bool mask_may_be_needed(struct text line);

/* Makes `masked` a masked copy of the line. False if that is no different. */
bool mask_line(struct buffer *masked, struct text line);
