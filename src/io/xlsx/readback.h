/*
 * libxlsxwriter ignores failed writes to its temporary files, and zips whatever they hold. So a
 * workbook is read back before it counts as written.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* True if every part is well formed, and the sheet's rows take just `rows_size` bytes of XML. */
bool workbook_is_whole(int descriptor, uint64_t rows_size);
