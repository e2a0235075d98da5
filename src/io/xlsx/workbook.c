#include "io/xlsx/workbook.h"

#include <stdlib.h>

#include "base/map.h"
#include "base/path.h"

enum { MAX_STRINGS_SIZE = 128 << 20, MAX_ENTRIES = 1 << 16, MAX_NAME_SIZE = 512 };

#define TOO_MANY_ENTRIES "it is past the limit of 65,536 sheets, links or styles"

struct loader {
    struct workbook *workbook;
    const char *folder; /* of the part whose links are read */
    const char *main_part, *strings_part, *styles_part;
    struct map sheet_parts; /* from a link's id to where the workbook's pool has its part's name */
    struct map meanings;    /* from a number format's id */
    bool in_cell_styles, is_phonetic;
};

static const char *keep_name(struct loader *loader, const char *name)
{
    return pool_adopt(&loader->workbook->pool, string_format("%.*s", MAX_NAME_SIZE, name));
}

/* The name of the part that a link leads to. */
static const char *keep_target(struct loader *loader, const char *target)
{
    const bool is_absolute = *target == '/' || *target == '\\';
    char *joined =
        string_format("%s%.*s", is_absolute ? "" : loader->folder, MAX_NAME_SIZE, target);
    char *plain = archive_spell_plainly(joined);
    free(joined);
    return pool_adopt(&loader->workbook->pool, plain);
}

static bool is_true(const char *setting)
{
    return *setting == '1' || *setting == 't';
}

static void start_link(struct xml *xml, const char *name, const char **attributes)
{
    struct loader *loader = xml->context;
    if (strcmp(name, "Relationship") != 0)
        return;
    const char *type = path_name(xml_attribute(attributes, "Type"));
    const char *target = xml_attribute(attributes, "Target");
    const size_t index = loader->workbook->pool.owned.count;
    const char *part = keep_target(loader, target);
    if (index > MAX_ENTRIES)
        xml_fail(xml, TOO_MANY_ENTRIES);
    else if (strcmp(type, "officeDocument") == 0 && !loader->main_part)
        loader->main_part = part;
    else if (strcmp(type, "sharedStrings") == 0)
        loader->strings_part = part;
    else if (strcmp(type, "styles") == 0)
        loader->styles_part = part;
    else if (strcmp(type, "worksheet") == 0)
        map_put(&loader->sheet_parts,
                text_clip(text_of(xml_attribute(attributes, "Id")), MAX_NAME_SIZE), index);
}

static void add_sheet(struct xml *xml, const char **attributes)
{
    struct loader *loader = xml->context;
    struct workbook *workbook = loader->workbook;
    /* A sheet that holds a chart has another type of link. */
    const uint64_t *part = map_find(&loader->sheet_parts, text_of(xml_attribute(attributes, "id")));
    if (!part)
        return;
    const char *name = keep_name(loader, xml_attribute(attributes, "name"));
    const char *state = xml_attribute(attributes, "state");
    const bool is_hidden = *state && strcmp(state, "visible") != 0;
    ARRAY_PUSH(workbook->sheets, (struct sheet_entry){.name = name,
                                                      .part = workbook->pool.owned.items[*part],
                                                      .is_hidden = is_hidden});
    if (workbook->sheets.count > MAX_ENTRIES)
        xml_fail(xml, TOO_MANY_ENTRIES);
}

static void start_in_workbook(struct xml *xml, const char *name, const char **attributes)
{
    const struct loader *loader = xml->context;
    if (strcmp(name, "workbookPr") == 0 && xml->depth == 2)
        loader->workbook->counts_from_1904 = is_true(xml_attribute(attributes, "date1904"));
    else if (strcmp(name, "calcPr") == 0)
        loader->workbook->awaits_computing = is_true(xml_attribute(attributes, "fullCalcOnLoad"));
    else if (strcmp(name, "sheet") == 0)
        add_sheet(xml, attributes);
}

static void start_in_styles(struct xml *xml, const char *name, const char **attributes)
{
    struct loader *loader = xml->context;
    const unsigned long id = strtoul(xml_attribute(attributes, "numFmtId"), NULL, 10);
    if (xml->depth == 2)
        loader->in_cell_styles = strcmp(name, "cellXfs") == 0;
    if (xml->depth == 3 && strcmp(name, "numFmt") == 0)
        map_put(&loader->meanings, BYTES_OF(id),
                meaning_of_format_code(xml_attribute(attributes, "formatCode")));
    if (loader->in_cell_styles && strcmp(name, "xf") == 0) {
        const uint64_t *defined = map_find(&loader->meanings, BYTES_OF(id));
        ARRAY_PUSH(loader->workbook->meanings,
                   defined ? (enum number_meaning)(*defined) : meaning_of_format_id(id));
    }
    if (loader->meanings.count > MAX_ENTRIES || loader->workbook->meanings.count > MAX_ENTRIES)
        xml_fail(xml, TOO_MANY_ENTRIES);
}

void workbook_start_text(struct xml *xml, const char *name, bool *is_phonetic)
{
    if (strcmp(name, "rPh") == 0)
        *is_phonetic = true;
    xml->gathers = !*is_phonetic && strcmp(name, "t") == 0;
}

void workbook_end_text(struct xml *xml, const char *name, bool *is_phonetic)
{
    if (strcmp(name, "rPh") == 0)
        *is_phonetic = false;
    xml->gathers = false;
}

static void start_in_strings(struct xml *xml, const char *name, const char **attributes)
{
    (void)attributes;
    workbook_start_text(xml, name, &((struct loader *)xml->context)->is_phonetic);
}

static void end_in_strings(struct xml *xml, const char *name)
{
    struct loader *loader = xml->context;
    struct workbook *workbook = loader->workbook;
    workbook_end_text(xml, name, &loader->is_phonetic);
    if (strcmp(name, "si") != 0)
        return;
    stored_unescape(&workbook->strings, buffer_text(&xml->text));
    xml->text.size = 0;
    ARRAY_PUSH(workbook->string_ends, (uint32_t)workbook->strings.size);
    if (workbook->strings.size + workbook->string_ends.capacity * sizeof(uint32_t) >
        MAX_STRINGS_SIZE)
        xml_fail(xml, "its strings are past the limit of 128 MiB");
}

static bool open_archive(struct workbook *workbook, struct input *input, struct error *error)
{
    /* Excel puts a locked workbook in the container of the older format. */
    if (text_starts_with(input_pending(input), TEXT("\xd0\xcf\x11\xe0")))
        return fail(
            error,
            "it is locked with a password, or is an .xls file; save it as .xlsx, with no password");
    const int descriptor = input_as_file(input, error);
    if (descriptor < 0)
        return false;
    if (!archive_open(&workbook->archive, descriptor, error))
        return false;
    if (archive_find(&workbook->archive, "content.xml"))
        return fail(error, "it is an .ods file; save it as .xlsx");
    return true;
}

static bool read_links(struct loader *loader, const char *part, struct error *error)
{
    return xml_read((struct xml){.start = start_link, .context = loader},
                    &loader->workbook->archive, part, error);
}

/* Finds the parts that the main one links to. */
static bool find_parts(struct loader *loader, struct error *error)
{
    const char *first_links = "_rels/.rels";
    if (archive_find(&loader->workbook->archive, first_links) &&
        !read_links(loader, first_links, error))
        return false;
    const char *main_part = loader->main_part;
    if (!main_part)
        return fail(error, "it is a zip archive, but not a workbook; unzip it first");
    struct pool *pool = &loader->workbook->pool;
    loader->folder = pool_adopt(pool, path_folder(main_part));
    const char *links =
        pool_adopt(pool, string_format("%s_rels/%s.rels", loader->folder, path_name(main_part)));
    return read_links(loader, links, error);
}

static bool load(struct loader *loader, struct error *error)
{
    const struct archive *archive = &loader->workbook->archive;
    const struct xml sheets = {.start = start_in_workbook, .context = loader};
    const struct xml styles = {.start = start_in_styles, .context = loader};
    const struct xml strings = {
        .start = start_in_strings, .end = end_in_strings, .context = loader};
    if (!find_parts(loader, error) || !xml_read(sheets, archive, loader->main_part, error))
        return false;
    if (loader->styles_part && !xml_read(styles, archive, loader->styles_part, error))
        return false;
    if (loader->strings_part)
        return xml_read(strings, archive, loader->strings_part, error);
    return true;
}

bool workbook_load(struct workbook *workbook, struct input *input, struct error *error)
{
    struct loader loader = {.workbook = workbook, .folder = ""};
    const bool opened = open_archive(workbook, input, error) && load(&loader, error);
    map_clear(&loader.sheet_parts);
    map_clear(&loader.meanings);
    return opened;
}

void workbook_release(struct workbook *workbook)
{
    archive_close(&workbook->archive);
    free(workbook->sheets.items);
    free(workbook->string_ends.items);
    free(workbook->meanings.items);
    buffer_clear(&workbook->strings);
    pool_clear(&workbook->pool);
}

enum number_meaning workbook_meaning_of(const struct workbook *workbook, size_t style)
{
    if (style >= workbook->meanings.count)
        return PLAIN_NUMBER;
    const enum number_meaning meaning = workbook->meanings.items[style];
    return meaning == DAYS_FROM_1900 && workbook->counts_from_1904 ? DAYS_FROM_1904 : meaning;
}
