/* Packing bytes as gzip. What comes out does not depend on how they were cut into pieces. */
#pragma once

#include "base/text.h"

struct gzip;

/* It borrows the descriptor. */
struct gzip *gzip_open(int descriptor);

/* These return false, with errno set, on failure. The second frees it in any case. */
bool gzip_write(struct gzip *gzip, struct text text);
bool gzip_close(struct gzip *gzip);
