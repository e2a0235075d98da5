/* Writes a workbook with libxlsxwriter, in constant memory. Nothing in it is a formula. */
#pragma once

#include "io/writer.h"

extern const struct writer_methods xlsx_writer;
