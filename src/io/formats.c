#include "io/formats.h"

#include "base/path.h"
#include "io/format.h"
#include "io/likeness.h"

extern const struct format csv_format, judge_format, jsonl_format, xlsx_format;

const struct format *const formats[] = {&csv_format, &judge_format, &jsonl_format, &xlsx_format,
                                        NULL};

const char *format_names(void)
{
    static struct buffer names;
    if (names.size == 0)
        for (size_t i = 0; formats[i]; i++)
            buffer_format(&names, "%s%s", i > 0 ? "|" : "", formats[i]->name);
    return buffer_string(&names);
}

static const char *find_extension(const char *path, const char *const *extensions)
{
    for (size_t i = 0; i < MAX_EXTENSIONS && extensions[i]; i++)
        if (path_has_extension(path, extensions[i]))
            return extensions[i];
    return NULL;
}

static const struct format *format_of_name(const char *path)
{
    for (size_t i = 0; formats[i]; i++)
        if (find_extension(path, formats[i]->extensions) ||
            find_extension(path, formats[i]->input_extensions) ||
            find_extension(path, formats[i]->foreign_extensions))
            return formats[i];
    return &csv_format;
}

/* A name that ends so promises what we do not write. */
static const char *find_other_format(const char *path)
{
    static const char *const extensions[] = {
        ".json", ".parquet", ".arrow", ".feather", ".avro", ".orc",     ".xml",
        ".html", ".htm",     ".pdf",   ".docx",    ".xlsb", ".numbers", ".sqlite",
        ".db",   ".zip",     ".7z",    ".bz2",     ".xz",   ".zst",
    };
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return extensions[i];
    return NULL;
}

const struct format *format_of_result(const char *path, struct error *error)
{
    const struct format *format = format_of_name(path);
    const char *unwritable = find_extension(path, format->foreign_extensions);
    if (!unwritable)
        unwritable = find_extension(path, format->input_extensions);
    if (!unwritable)
        unwritable = find_other_format(path);
    if (!unwritable)
        return format;
    const char *endings =
        format->extensions[0] ? format->extensions[0] : ".csv, .tsv, .jsonl or .xlsx";
    error_set(error, NOWHERE, "%s files cannot be written; name it %s", unwritable, endings);
    return NULL;
}

const struct format *format_of_lines(void)
{
    return &judge_format;
}

bool format_needs_own_writer(const char *path)
{
    return !(format_of_name(path)->traits & READS_TEXT);
}

bool format_is_lock_file(const char *path)
{
    const char *prefix = format_of_name(path)->lock_prefix;
    return prefix && text_starts_with(text_of(path_name(path)), text_of(prefix));
}

static const struct format *format_of_input(const char *path, struct error *error)
{
    const struct format *format = format_of_name(path);
    const char *foreign = find_extension(path, format->foreign_extensions);
    if (!foreign)
        return format;
    error_set(error, NOWHERE, "%s files cannot be read; save it as %s", foreign,
              format->extensions[0]);
    return NULL;
}

static bool begin_text(struct input *input, const struct read_settings *settings,
                       struct error *error)
{
    if (likeness_is_zip(input_pending(input)))
        return fail(error, "it is a zip archive: unzip it first, or if it is a workbook, name it "
                           ".xlsx or set input_format: xlsx");
    return input_decode(input, settings->encoding, error);
}

static struct reader *open_reader(const struct read_settings *settings, const char *path,
                                  struct input *input, struct error *error)
{
    const struct format *format = settings->format;
    if (!format)
        format = format_of_input(path, error);
    if (!format)
        return NULL;
    if (format->traits & READS_TEXT && !begin_text(input, settings, error))
        return NULL;
    return format->open(input, settings, error);
}

struct reader *format_open(const struct read_settings *settings, const char *path, int descriptor,
                           struct error *error)
{
    struct input *input = input_open(descriptor, error);
    if (!input)
        return NULL;
    struct reader *reader = open_reader(settings, path, input, error);
    if (!reader)
        input_close(input);
    return reader;
}
