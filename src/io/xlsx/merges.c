#include "io/xlsx/merges.h"

#include <stdlib.h>

#include "io/xlsx/packed.h"

/* A title may be merged across all 16,384 columns, and no query is that wide. */
enum { MAX_MERGES = 1 << 22, MAX_COVERED_WIDTH = 64 };

static void start(struct xml *xml, const char *name, const char **attributes)
{
    struct merges *merges = xml->context;
    struct area area;
    if (strcmp(name, "mergeCell") != 0)
        return;
    if (area_read(xml_attribute(attributes, "ref"), &area))
        ARRAY_PUSH(merges->areas, area);
    if (merges->areas.count > MAX_MERGES)
        xml_fail(xml, "it is past the limit of 4,194,304 merged areas");
}

static void end(struct xml *xml, const char *name)
{
    if (strcmp(name, "mergeCells") == 0)
        xml_pause(xml);
}

static int compare_areas(const void *a, const void *b)
{
    const struct place x = ((const struct area *)a)->first;
    const struct place y = ((const struct area *)b)->first;
    if (x.row != y.row)
        return x.row < y.row ? -1 : 1;
    return (int)x.column - (int)y.column;
}

bool merges_load(struct merges *merges, const struct archive *archive, const char *part,
                 struct error *error)
{
    /* They come after all the rows, which need not be parsed twice. */
    struct xml xml = {.start = start, .end = end, .context = merges};
    if (!xml_search(archive, part, TEXT("mergeCells"), &xml.skipped, error))
        return false;
    if (xml.skipped != NO_ELEMENT && !xml_read(xml, archive, part, error))
        return false;
    if (merges->areas.count > 0)
        qsort(merges->areas.items, merges->areas.count, sizeof(struct area), compare_areas);
    return true;
}

void merges_clear(struct merges *merges)
{
    FOR_EACH(cover, merges->covers)
        buffer_clear(&cover->value);
    free(merges->covers.items);
    free(merges->areas.items);
    buffer_clear(&merges->own_cells);
    *merges = (struct merges){0};
}

static void cover(struct merges *merges, size_t column, uint32_t last_row, struct text value,
                  enum cell_type type)
{
    while (merges->covers.count <= column)
        ARRAY_PUSH(merges->covers, (struct cover){0});
    struct cover *cover = &merges->covers.items[column];
    cover->last_row = last_row;
    cover->type = type;
    buffer_clear(&cover->value);
    buffer_add(&cover->value, value);
    merges->width = MAX(merges->width, column + 1);
}

/* Takes note of the merge, if there is one, whose first cell this is. */
static void begin_merge(struct merges *merges, struct place place, struct text value,
                        enum cell_type type)
{
    const struct area here = {.first = place};
    while (merges->next < merges->areas.count &&
           compare_areas(&merges->areas.items[merges->next], &here) < 0)
        merges->next++;
    if (merges->next == merges->areas.count)
        return;
    const struct area *area = &merges->areas.items[merges->next];
    if (compare_areas(area, &here) != 0 || value.size == 0)
        return;
    cover(merges, place.column - 1, area->last.row, value, type);
    const size_t end = MIN(area->last.column, place.column + MAX_COVERED_WIDTH);
    for (size_t column = place.column; column < end; column++)
        cover(merges, column, area->last.row, TEXT(""), CELL_COVERED);
}

void merges_apply(struct merges *merges, uint32_t number, struct buffer *rows, size_t start)
{
    while (merges->width > 0 && merges->covers.items[merges->width - 1].last_row < number)
        merges->width--;
    if (merges->width == 0 && merges->next == merges->areas.count)
        return;
    merges->own_cells.size = 0;
    buffer_add(&merges->own_cells, text_from(buffer_text(rows), start));
    rows->size = start;

    struct text own = buffer_text(&merges->own_cells);
    for (uint32_t column = 0; own.size > 0 || column < merges->width; column++) {
        enum cell_type type = CELL_TEXT;
        struct text value = own.size > 0 ? unpack_cell(&own, &type) : TEXT("");
        begin_merge(merges, (struct place){.row = number, .column = column + 1}, value, type);
        if (column < merges->width && merges->covers.items[column].last_row >= number) {
            value = buffer_text(&merges->covers.items[column].value);
            type = merges->covers.items[column].type;
        }
        if (rows->size - start > MAX_ROW_SIZE)
            return; /* the caller refuses such a row */
        pack_cell(rows, value, type);
    }
}

bool merges_reach_into(const struct merges *merges, uint32_t number)
{
    FOR_EACH(area, merges->areas) {
        if (area->first.row >= number)
            return false;
        if (area->last.row >= number)
            return true;
    }
    return false;
}
