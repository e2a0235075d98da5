/* The sentence after a marker such as "answer is". */
#pragma once

#include "marking/prose/sentence.h"

/* That after the last marker whose sentence has a number. It has none if there is no such marker.
 */
struct sentence markers_read_last(struct text prose, bool is_list);
