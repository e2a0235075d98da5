/*
 * One XML part of a workbook, streamed through expat. It may have no DTD, and so no
 * entities.
 */
#pragma once

#include <expat.h>

#include "base/buffer.h"
#include "base/error.h"
#include "io/xlsx/member.h"

/* Begin with the handlers. They get names without their prefixes, and may be NULL. */
struct xml {
    void (*start)(struct xml *xml, const char *name, const char **attributes);
    void (*end)(struct xml *xml, const char *name);
    void *context;
    bool is_trusted;  /* we wrote it ourselves, so it may unpack to any size */
    uint64_t skipped; /* the bytes before the one element that is to be parsed */

    /* While `gathers`, character data is added to `text`. */
    bool gathers;
    struct buffer text;

    struct member member;
    XML_Parser parser;
    int depth;
    bool paused;
    const char *failure;
};

/* Call xml_close() in any case. */
bool xml_open(struct xml *xml, const struct archive *archive, const char *name,
              struct error *error);
void xml_close(struct xml *xml);

/* Parses on, until the part has ended or a handler has paused. */
bool xml_parse(struct xml *xml, struct error *error);

/* All three of those. */
bool xml_read(struct xml xml, const struct archive *archive, const char *name, struct error *error);

#define NO_ELEMENT UINT64_MAX

/*
 * Far quicker than a parse: sets `*offset` to where the first element with that name begins, or to
 * NO_ELEMENT. It is 0 if that may lie in a comment, and only a parse of the whole can tell.
 */
bool xml_search(const struct archive *archive, const char *name, struct text element,
                uint64_t *offset, struct error *error);
/* For the handlers. `failure` is a literal. */
void xml_pause(struct xml *xml);
void xml_fail(struct xml *xml, const char *failure);

/* The attribute's value, or "". */
const char *xml_attribute(const char **attributes, const char *name);
