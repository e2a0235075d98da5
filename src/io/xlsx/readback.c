#include "io/xlsx/readback.h"

#include <fcntl.h>

#include "io/xlsx/xml.h"

/* Bytes that are lost from the middle of the rows may leave them well formed. */
struct rows_span {
    XML_Index start, end;
};

static bool is_data(const struct xml *xml, int depth, const char *name)
{
    return xml->depth == depth && strcmp(name, "sheetData") == 0;
}

static void start(struct xml *xml, const char *name, const char **attributes)
{
    (void)attributes;
    struct rows_span *span = xml->context;
    if (is_data(xml, 2, name))
        span->start = XML_GetCurrentByteIndex(xml->parser) + XML_GetCurrentByteCount(xml->parser);
}

static void end(struct xml *xml, const char *name)
{
    struct rows_span *span = xml->context;
    if (is_data(xml, 1, name))
        span->end = XML_GetCurrentByteIndex(xml->parser);
}

bool workbook_is_whole(int descriptor, uint64_t rows_size)
{
    struct archive archive;
    struct rows_span span = {0};
    const struct xml xml = {.start = start, .end = end, .context = &span, .is_trusted = true};
    struct error unused; /* what is wrong with it would not tell why */
    bool is_whole = archive_open(&archive, fcntl(descriptor, F_DUPFD_CLOEXEC, 0), &unused);
    for (zip_uint64_t i = 0; is_whole && i < archive.parts.count; i++)
        is_whole = xml_read(xml, &archive, zip_get_name(archive.zip, i, 0), &unused);
    archive_close(&archive);
    return is_whole && (uint64_t)(span.end - span.start) == rows_size;
}
