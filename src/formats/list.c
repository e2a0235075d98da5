#include "formats/format.h"

extern const struct format csv_format, judge_format, jsonl_format, xlsx_format;

const struct format *const formats[] = {&csv_format, &judge_format, &jsonl_format, &xlsx_format,
                                        NULL};
