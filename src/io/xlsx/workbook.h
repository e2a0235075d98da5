/* All that a workbook's sheets share: their names, the strings, and what the styles mean. */
#pragma once

#include "base/memory.h"
#include "io/format.h"
#include "io/writer.h"
#include "io/xlsx/stored.h"
#include "io/xlsx/xml.h"

struct sheet_entry {
    const char *name, *part;
    bool is_hidden;
};

struct workbook {
    struct archive archive;
    ARRAY(struct sheet_entry) sheets;
    struct buffer strings; /* one after another */
    ARRAY(uint32_t) string_ends;
    ARRAY(enum number_meaning) meanings; /* of the styles */
    bool counts_from_1904;
    bool awaits_computing; /* a library wrote it, and stored 0 for each formula */
    struct pool pool;
};

/* Begin with all zeros, and call workbook_release() in any case. */
bool workbook_load(struct workbook *workbook, struct input *input, struct error *error);
void workbook_release(struct workbook *workbook);

/*
 * For the handlers of a string's elements. Its text is that of its runs, but not the phonetic ones.
 */
void workbook_start_text(struct xml *xml, const char *name, bool *is_phonetic);
void workbook_end_text(struct xml *xml, const char *name, bool *is_phonetic);

enum number_meaning workbook_meaning_of(const struct workbook *workbook, size_t style);
