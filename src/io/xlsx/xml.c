#include "io/xlsx/xml.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "io/rows.h"

enum { CHUNK_SIZE = 256 << 10, MAX_DEPTH = 64, MAX_PARSER_MEMORY = 32 << 20 };
enum { MAX_TAG_START = 256 };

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

static bool skip(struct member *member, uint64_t end, struct error *error)
{
    char *chunk = memory_resize(NULL, CHUNK_SIZE);
    bool is_read = true;
    while (is_read && member->offset < end && !member->ended) {
        size_t size = MIN(end - member->offset, CHUNK_SIZE);
        is_read = member_read(member, chunk, &size, error);
    }
    free(chunk);
    return is_read;
}

bool xml_open(struct xml *xml, const struct archive *archive, const char *name, struct error *error)
{
    static const XML_Memory_Handling_Suite allocator = {
        .malloc_fcn = allocate, .realloc_fcn = reallocate, .free_fcn = release};
    if (!member_open(&xml->member, archive, name, xml->is_trusted, error))
        return false;
    if (xml->skipped > 0 && !skip(&xml->member, xml->skipped, error))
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
    member_close(&xml->member);
    XML_ParserFree(xml->parser);
    buffer_clear(&xml->text);
    *xml = (struct xml){0};
}

static bool fail_to_parse(const struct xml *xml, struct error *error)
{
    const enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (xml->failure)
        return member_fail(&xml->member, xml->failure, error);
    if (code == XML_ERROR_NO_MEMORY)
        return member_fail(&xml->member, "its tags are past the limit of 32 MiB", error);
    return member_fail(&xml->member, XML_ErrorString(code), error);
}

bool xml_parse(struct xml *xml, struct error *error)
{
    enum XML_Status status = xml->paused ? XML_ResumeParser(xml->parser) : XML_STATUS_OK;
    while (status == XML_STATUS_OK && !xml->member.ended) {
        void *chunk = XML_GetBuffer(xml->parser, CHUNK_SIZE);
        if (!chunk)
            return fail_to_parse(xml, error);
        size_t size = CHUNK_SIZE;
        if (!member_read(&xml->member, chunk, &size, error))
            return false;
        status = XML_ParseBuffer(xml->parser, (int)size, xml->member.ended);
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

/* The < of the first tag with that name, under any prefix; or NULL. No text can hold a <. */
static const char *find_tag(struct text window, struct text element)
{
    for (struct text rest = window;;) {
        const char *name = memmem(rest.bytes, rest.size, element.bytes, element.size);
        if (!name)
            return NULL;
        const char *start = name;
        while (start > window.bytes && !text_has(TEXT("<> \"'"), start[-1]) &&
               name - start < MAX_TAG_START / 2)
            start--;
        if (start > window.bytes && start[-1] == '<' && (start == name || name[-1] == ':'))
            return start - 1;
        rest = text_between(name + element.size, window.bytes + window.size);
    }
}

static bool has_comment_or_data(struct text window)
{
    return text_has(window, '!') && memmem(window.bytes, window.size, "<!", 2);
}

bool xml_search(const struct archive *archive, const char *name, struct text element,
                uint64_t *offset, struct error *error)
{
    struct member member;
    bool is_readable = member_open(&member, archive, name, false, error);
    bool is_in_doubt = false;
    /* The end of each chunk is kept before the next, since a tag may lie across them. */
    char *room = memory_zeroed(MAX_TAG_START + CHUNK_SIZE, 1);
    *offset = NO_ELEMENT;
    while (is_readable && !member.ended && *offset == NO_ELEMENT) {
        size_t size = CHUNK_SIZE;
        is_readable = member_read(&member, room + MAX_TAG_START, &size, error);
        const struct text window = text_at(room, is_readable ? MAX_TAG_START + size : 0);
        if (has_comment_or_data(window))
            is_in_doubt = true;
        const char *tag = find_tag(window, element);
        if (tag)
            *offset = is_in_doubt ? 0 : member.offset - (size_t)(room + window.size - tag);
        memmove(room, room + size, MAX_TAG_START);
    }
    free(room);
    member_close(&member);
    return is_readable;
}
