/* The bytes of an input, unpacked and recoded, through a window that slides along them. */
#pragma once

#include <stdatomic.h>

#include "base/error.h"

struct input;

/* True if iconv can read `encoding`. */
bool input_knows_encoding(const char *encoding);

/*
 * `descriptor` stays the caller's. The first few bytes are then pending, as they are in the file.
 */
struct input *input_open(int descriptor, struct error *error);
void input_close(struct input *input);

/* An input that is a copy of `text`, and is neither unpacked nor recoded. */
struct input *input_of_text(struct text text);

/*
 * Recodes all of it into UTF-8, and drops a byte order mark and a last Ctrl-Z. With a NULL
 * `encoding`, bytes pass through. UTF-8's mark overrides the encoding.
 */
bool input_decode(struct input *input, const char *encoding, struct error *error);

/*
 * For an input of which nothing is consumed: a descriptor that can seek, for the caller to close.
 */
int input_as_file(struct input *input, struct error *error);

/* A wait for a pipe fails once `*flag` is true. */
void input_abandon_on(struct input *input, const atomic_bool *flag);

/* What has been read and not consumed. It lasts until input_read_more(). */
struct text input_pending(const struct input *input);
void input_consume(struct input *input, size_t size);

/* True once nothing follows what is pending. */
bool input_ended(const struct input *input);

/*
 * About doubles what is pending, so that scanning it afresh after each call is linear. From a pipe
 * it takes only what has come.
 */
bool input_read_more(struct input *input, struct error *error);

#define UNKNOWN_PROGRESS (-1.0)

/* About what fraction of the file has been consumed, or UNKNOWN_PROGRESS. */
double input_progress(const struct input *input);
