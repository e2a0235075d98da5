#include "io/xlsx/xml.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "io/rows.h"

enum { CHUNK_SIZE = 256 << 10, MAX_DEPTH = 64, MAX_PARSER_MEMORY = 32 << 20 };
enum { FREE_SIZE = 16 << 20, MAX_EXPANSION = 200 };

/* expat holds a whole tag, and every name that it has met. Its allocator is given no context. */
static atomic_size_t parser_memory;

static void release(void *old)
{
    parser_memory -= malloc_usable_size(old);
    free(old);
}

static void *reallocate(void *old, size_t size)
{
    if (parser_memory + size > MAX_PARSER_MEMORY)
        return NULL;
    parser_memory -= malloc_usable_size(old);
    void *new = memory_resize(old, size);
    parser_memory += malloc_usable_size(new);
    return new;
}

static void *allocate(size_t size)
{
    return reallocate(NULL, size);
}

static const char *without_prefix(const char *name)
{
    for (const char *c = name; *c; c++)
        if (*c == ':')
            return c + 1;
    return name;
}

const char *xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(without_prefix(*attributes), name) == 0)
            return attributes[1];
    return "";
}

void xml_pause(struct xml *xml)
{
    XML_StopParser(xml->parser, XML_TRUE);
}

void xml_fail(struct xml *xml, const char *failure)
{
    if (!xml->failure)
        xml->failure = failure;
    XML_StopParser(xml->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct xml *xml = context;
    xml->depth++;
    if (xml->depth > MAX_DEPTH)
        xml_fail(xml, "it is nested deeper than the limit of 64 levels");
    else if (xml->start)
        xml->start(xml, without_prefix(name), attributes);
}

static void on_end(void *context, const char *name)
{
    struct xml *xml = context;
    xml->depth--;
    if (xml->end && !xml->failure)
        xml->end(xml, without_prefix(name));
}

static void on_text(void *context, const char *bytes, int size)
{
    struct xml *xml = context;
    if (xml->gathers)
        buffer_add(&xml->text, text_at(bytes, (size_t)size));
    if (xml->text.size > MAX_LINE_SIZE)
        xml_fail(xml, "a cell is longer than the limit of 1 MiB");
}

static void on_doctype(void *xml, const char *name, const char *system, const char *public,
                       int has_subset)
{
    (void)name;
    (void)system;
    (void)public;
    (void)has_subset;
    xml_fail(xml, "it has a DTD, which no workbook may");
}

static bool fail_on_part(const struct xml *xml, const char *cause, struct error *error)
{
    return fail(error, "cannot read %.200s in the workbook: %s", xml->name, cause);
}

static bool fail_to_unpack(const struct xml *xml, zip_error_t *cause, struct error *error)
{
    (void)fail_on_part(xml, zip_error_strerror(cause), error);
    error->system_code = archive_system_code(cause);
    return false;
}

static bool open_part(struct xml *xml, const struct archive *archive, const char *name,
                      struct error *error)
{
    xml->name = name;
    const uint64_t *index = archive_find(archive, name);
    if (!index)
        return fail_on_part(xml, "it is not there", error);
    zip_stat_t status;
    if (zip_stat_index(archive->zip, *index, 0, &status) == 0)
        xml->file = zip_fopen_index(archive->zip, *index, 0);
    if (!xml->file)
        return fail_to_unpack(xml, zip_get_error(archive->zip), error);
    xml->size = status.size;
    if (!xml->is_trusted && xml->size > MAX(MAX_EXPANSION * status.comp_size, FREE_SIZE))
        return fail_on_part(xml, "it unpacks past the limit of 200 times its size", error);
    return true;
}

/* Sets `*size` to what came, and notes the end. */
static bool read_chunk(struct xml *xml, void *chunk, size_t *size, struct error *error)
{
    const zip_int64_t got = zip_fread(xml->file, chunk, CHUNK_SIZE);
    if (got < 0)
        return fail_to_unpack(xml, zip_file_get_error(xml->file), error);
    *size = (size_t)got;
    xml->offset += *size;
    xml->ended = got == 0;
    if (xml->offset > xml->size)
        return fail_on_part(xml, "it is longer than the archive says", error);
    return true;
}

bool xml_open(struct xml *xml, const struct archive *archive, const char *name, struct error *error)
{
    static const XML_Memory_Handling_Suite allocator = {
        .malloc_fcn = allocate, .realloc_fcn = reallocate, .free_fcn = release};
    if (!open_part(xml, archive, name, error))
        return false;
    xml->parser = memory_require(XML_ParserCreate_MM(NULL, &allocator, NULL));
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_start, on_end);
    XML_SetCharacterDataHandler(xml->parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
    return true;
}

void xml_close(struct xml *xml)
{
    if (xml->file)
        zip_fclose(xml->file);
    XML_ParserFree(xml->parser);
    buffer_clear(&xml->text);
    *xml = (struct xml){0};
}

static bool fail_to_parse(const struct xml *xml, struct error *error)
{
    const enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (xml->failure)
        return fail_on_part(xml, xml->failure, error);
    if (code == XML_ERROR_NO_MEMORY)
        return fail_on_part(xml, "its tags are past the limit of 32 MiB", error);
    return fail_on_part(xml, XML_ErrorString(code), error);
}

bool xml_parse(struct xml *xml, struct error *error)
{
    enum XML_Status status = xml->paused ? XML_ResumeParser(xml->parser) : XML_STATUS_OK;
    while (status == XML_STATUS_OK && !xml->ended) {
        void *chunk = XML_GetBuffer(xml->parser, CHUNK_SIZE);
        if (!chunk)
            return fail_to_parse(xml, error);
        size_t size;
        if (!read_chunk(xml, chunk, &size, error))
            return false;
        status = XML_ParseBuffer(xml->parser, (int)size, xml->ended);
    }
    xml->paused = status == XML_STATUS_SUSPENDED;
    if (status == XML_STATUS_ERROR)
        return fail_to_parse(xml, error);
    return true;
}

bool xml_read(struct xml xml, const struct archive *archive, const char *name, struct error *error)
{
    const bool read = xml_open(&xml, archive, name, error) && xml_parse(&xml, error);
    xml_close(&xml);
    return read;
}

bool xml_search(const struct archive *archive, const char *name, struct text word, bool *found,
                struct error *error)
{
    struct xml xml = {0};
    bool is_readable = open_part(&xml, archive, name, error);
    /* The end of each chunk is kept before the next, since the word may lie across them. */
    char *window = memory_zeroed(word.size + CHUNK_SIZE, 1);
    *found = false;
    while (is_readable && !xml.ended && !*found) {
        size_t size = 0;
        is_readable = read_chunk(&xml, window + word.size, &size, error);
        *found = memmem(window, word.size + size, word.bytes, word.size);
        memmove(window, window + size, word.size);
    }
    free(window);
    xml_close(&xml);
    return is_readable;
}
