#include "formats/format.h"

extern const struct format csv_format, judge_format;

const struct format *const formats[] = {&csv_format, &judge_format, NULL};

const char *format_names(void)
{
    static struct buffer names;
    for (size_t i = names.size > 0 ? COUNT_OF(formats) - 1 : 0; formats[i]; i++)
        buffer_format(&names, "%s%s", i > 0 ? "|" : "", formats[i]->name);
    return buffer_string(&names);
}

struct reader *format_open(const struct read_settings *settings, int descriptor,
                           struct error *error)
{
    const struct format *format = settings->format;
    struct input *input = NULL;
    if (format->traits & READS_FILES && !(input = input_open(descriptor, error)))
        return NULL;
    struct reader *reader = !input || input_decode(input, settings->encoding, error)
                                ? format->open(input, settings, error)
                                : NULL;
    if (!reader)
        input_close(input);
    return reader;
}
