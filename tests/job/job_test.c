#include "../support/unit.h"
#include "run/preflight.h"

#define TASK "tasks:\n  - puzzle: new21\n    input: in.csv\n    output: out.csv\n"
#define GRID "tasks:\n  - puzzle: new21\n    output: out.csv\n    grid: "
#define FLOW(keys) "tasks:\n- {puzzle: josephus, " keys "}\n"
#define THEN(keys) "- {puzzle: josephus, " keys "}\n"

static bool load(struct job *job, const char *yaml, struct error *error)
{
    return job_parse(job, text_of(yaml), "job.yaml", error) &&
           preflight_check(job, &(struct pass_options){0}, error);
}

static void check_loads(const char *yaml)
{
    struct job job;
    struct error error;
    if (!load(&job, yaml, &error))
        FAIL("%s\ngave %s", yaml, error.message);
    job_clear(&job);
}

static void check_refusal(const char *yaml, uint64_t line, uint64_t column, const char *phrase)
{
    struct job job;
    struct error error = {0};
    const bool loaded = load(&job, yaml, &error);
    job_clear(&job);
    if (loaded || error.position.line != line || error.position.column != column ||
        !strstr(error.message, phrase))
        FAIL("%.300s\ngave %d:%d: %s", yaml, (int)error.position.line, (int)error.position.column,
             error.message);
}

static uint64_t fingerprint_of(const char *yaml)
{
    struct job job;
    struct error error;
    if (!job_parse(&job, text_of(yaml), "job.yaml", &error))
        FAIL("%s\ngave %s", yaml, error.message);
    const uint64_t fingerprint = job.tasks[job.task_count - 1].fingerprint;
    job_clear(&job);
    return fingerprint;
}

TEST(a_job_saved_on_windows_reads_the_same)
{
    struct job job;
    struct error error;
    assert_true(job_parse(
        &job,
        TEXT("\xef\xbb\xbfthreads: 3\r\nmemo_limit: 64 KiB\r\ntasks:\r\n  - puzzle: New21\r\n    "
             "input: in/*.csv\r\n"
             "    output: out/{stem}.csv\r\n    answers: bust, fraction\r\n    max_steps: 1e6\r\n"),
        "jobs/job.yaml", &error));
    assert_string_equal(job.folder, "jobs/");
    assert_int_equal(job.threads, 3);
    assert_int_equal(job.memo_limit, 65536);
    assert_string_equal(job.tasks->outputs[OUTPUT_RESULT]->text, "out/{stem}.csv");
    assert_int_equal(job.tasks->settings.queries.answer_count, 2);
    assert_int_equal(job.tasks->settings.queries.max_steps, 1000000);
    job_clear(&job);
}

TEST(slips_in_the_yaml_say_how_to_mend_the_line)
{
    check_refusal("tasks:\n\t- puzzle: new21\n", 2, 1, "spaces, not tabs");
    check_refusal("tasks:\r\n  - puzzle: new21\r\n\tinput: a\r\n", 3, 1, "spaces, not tabs");
    check_refusal("tasks:\n  - input: *.csv\n", 2, 13, "input: '*.csv'");
    check_refusal("tasks:\n  - input: *csv\n", 2, 12, "quotes");
    check_refusal("tasks:\n  - output: {stem}.csv\n", 2, 19, "output: '{stem}.csv'");
    check_refusal("tasks:\n  - input: -\n", 2, 12, "input: '-'");
    check_refusal("tasks:\n  - input: \"C:\\data\"\n", 2, 15, "single quotes");
    check_refusal(FLOW("input: *.csv"), 2, 30, "quotes");
    check_refusal(TASK "    delimiter: |\n", 5, 16, "quotes");
    check_refusal(TASK "    decimal_mark: ,\n", 5, 19, "decimal_mark: ','");
    check_refusal(TASK "   digits: 3\n", 5, 4, "indentation");
    check_refusal(TASK "# caf\xe9 au lait\n", 5, 7, "UTF-8");
    check_refusal(TASK "---\n" TASK, 5, 1, "second document");
    check_refusal(TASK "    <<: 3\n", 5, 5, "merges a mapping");
    check_refusal("tasks:\n  - input: *.csv # all\n", 2, 13, "input: '*.csv'");
    check_refusal(TASK "    digits:5\n", 5, 5, "colon needs a space");
    check_refusal(TASK "    columns: {n:a}\n", 5, 15, "colon needs a space");
    check_refusal("tasks:\n  - puzzle:\u00a0new21\n    input: a\n", 2, 12, "no-break space");
    check_refusal("tasks:\n  - input: \u00e9\n    \u00e9:\u00a0x\n    a: b\n", 3, 7,
                  "no-break space");
    check_refusal("tasks:\n  - input:\n    - *it's.csv\n", 3, 10, "in quotes: - '*it''s.csv'");
    check_refusal(TASK "    columns: {[n]: a}\n", 5, 15, "a key");
    check_refusal(TASK "    defaults: {n: 1, N: 2}\n", 5, 22, "twice");
    check_refusal(TASK "    output_dialect: xlsx\n", 5, 21, "'excel'");
    check_refusal(TASK "    format: json\n", 5, 13, "'judge'");
    check_refusal(TASK "    decimal_mark: x\n", 5, 19, "','");
    check_refusal(TASK "    escape_formulas: maybe\n", 5, 22, "'true'");
    check_refusal(GRID "[1]\n", 4, 11, "mapping");
    check_refusal(GRID "{k: 1,5}\n", 4, 17, "brackets");
    check_refusal(TASK "    threads: 2\n", 5, 5, "top of the job");
    check_refusal(FLOW("output: ~/a"), 2, 30, "shell");
    check_refusal(TASK "    expect: \"a\\0\"\n", 5, 13, "NUL");
    check_refusal("tasks: &x [*x]\n", 1, 12, "no anchor");
}

TEST(wrong_keys_and_values_are_located)
{
    check_refusal("", 1, 1, "needs tasks");
    check_refusal("tasks: []\n", 1, 8, "needs tasks");
    check_refusal("puzzle: new21\n", 1, 1, "under the key tasks");
    check_refusal("thread: 2\n", 1, 1, "did you mean threads?");
    check_refusal("threads: 1.9\n", 1, 10, "not a whole number");
    check_refusal("threads: 1.000\n", 1, 10, "plain digits");
    check_refusal("memo_limit: 99999999999T\n", 1, 13, "not a size");
    check_refusal("tasks: [x]\n", 1, 9, "mapping");
    check_refusal("tasks: [{input: a}]\n", 1, 9, "needs a puzzle");
    check_refusal("tasks: [{puzzle: josefus}]\n", 1, 18, "did you mean josephus?");
    check_refusal(FLOW("output: a"), 2, 3, "needs an input");
    check_refusal(FLOW("input: a"), 2, 3, "needs an output");
    check_refusal(FLOW("input: a, output: b/"), 2, 40, "folder");
    check_refusal(TASK "    digit: 3\n", 5, 5, "did you mean digits?");
    check_refusal(TASK "    input: b\n", 5, 5, "twice");
    check_refusal(TASK "    digits: 0\n", 5, 13, "1 to 100");
    check_refusal(TASK "    digits: [1]\n", 5, 13, "not a list");
    check_refusal(TASK "    digits: 3\n    decimals: 3\n", 6, 15, "not both");
    check_refusal(TASK "    answers: [bust, probabilty]\n", 5, 21, "did you mean probability?");
    check_refusal(TASK "    answers: [bust, bust]\n", 5, 21, "twice");
    check_refusal(TASK "    answers: ''\n", 5, 14, "empty");
    check_refusal(TASK "    answers: {a: b}\n", 5, 14, "list");
    check_refusal(TASK "    columns: {max_ptz: a}\n", 5, 15, "did you mean max_pts?");
    check_refusal(TASK "    columns: {max_pts: a, max_points: b}\n", 5, 27, "twice");
    check_refusal(TASK "    defaults: {max_pts: 0}\n", 5, 25, "out of range");
    check_refusal(TASK "    on_error: stopp\n", 5, 15, "did you mean stop?");
    check_refusal(TASK "    delimiter: ab\n", 5, 16, "one ASCII character");
    check_refusal(TASK "    encoding: klingon\n", 5, 15, "iconv -l");
    check_refusal(TASK "    tolerance: nan\n", 5, 16, "not a number");
    check_refusal(TASK "    header: [n, k]\n", 5, 13, "max_pts");
    check_refusal(TASK "    header: [[n]]\n", 5, 14, "text");
    check_refusal(TASK "    format: judge\n    expect: a\n", 5, 13, "no column a");
    check_refusal(TASK "    format: judge\n    delimiter: tab\n", 6, 16, "does not go with judge");
    check_refusal(TASK "    layout: counted\n", 5, 13, "format: judge");
    check_refusal(TASK "    format: judge\n    line: '{x}'\n", 6, 11, "{x} is not");
    check_refusal(TASK "    sample: 3\n", 5, 13, "grid");
    check_refusal(TASK "    split: 3\n", 4, 13, "{part}");
    check_refusal(TASK "    scores: s.csv\n", 5, 13, "expect");
    check_refusal(TASK "    expect: {chance: a}\n", 5, 14, "no answer 'chance'");
    check_refusal(TASK "    tolerance: 1\n    correct_digits: 3\n", 6, 21, "not both");
    check_refusal(TASK "    time_limit: 0\n", 5, 17, "above 0");
    check_refusal(FLOW("input: a, output: b.xls"), 2, 40, ".xlsx");
    check_refusal(FLOW("input: 'i/*', output: '{stem}{part}', split: 2"), 2, 44, "a sign");
    check_refusal(FLOW("input: 1.in, output: '{part}.in', split: 2"), 2, 43, "same name");
    check_refusal(FLOW("input: '**/*.csv', output: '{dir}/{stem}.csv'"), 2, 49, "overwrite");
    check_refusal("tasks: [{puzzle: mixed, input: a, output: b, header: false}]", 1, 54,
                  "named columns");
    check_refusal("tasks: [{puzzle: mixed, answers: bust}]", 1, 34, "first answers");
}

TEST(an_empty_malformed_or_oversized_grid_is_invalid)
{
    check_refusal(GRID "{}\n", 4, 11, "empty");
    check_refusal(GRID "{k: []}\n", 4, 15, "empty");
    check_refusal(GRID "{k: 5..1}\n", 4, 15, "empty");
    check_refusal(GRID "{k: '1..5:0'}\n", 4, 15, "1..100");
    check_refusal(GRID "{k: 1...5}\n", 4, 15, "1..100");
    check_refusal(GRID "{k: 1-5}\n", 4, 15, "1..100");
    check_refusal(GRID "{k: 1..}\n", 4, 15, "1..100");
    check_refusal(GRID "{k: '1..1,000'}\n", 4, 15, "not 1,000");
    check_refusal(GRID "{k: 1, K: 2}\n", 4, 18, "twice");
    check_refusal(GRID "{k: 1, n: 2}\n", 4, 11, "max_pts");
    check_refusal(GRID "{k: 0..9223372036854775807}\n", 4, 11, "10^10");
    check_refusal(GRID "{k: 1..1e5, n: 0..1e5}\n", 4, 11, "10^10");
    check_refusal(GRID "{k: 1, n: 1, max_pts: 1}\n    input: a\n", 5, 12, "grid");
    check_loads(GRID "{k: 1..1e5, n: 1..1e5, max_pts: 6}\n");
}

TEST(no_result_may_land_on_an_input_or_another_result)
{
    check_refusal(FLOW("input: a, output: ./x/../a"), 2, 40, "overwrite");
    check_refusal(FLOW("input: '*.csv', output: b.csv"), 2, 46, "overwrite");
    check_refusal(FLOW("input: 'i/[a-c]*.csv', output: 'i/{stem}.out.csv'"), 2, 53, "overwrite");
    check_refusal(FLOW("input: a, output: b") THEN("input: c, output: a"), 3, 40, "overwrite");
    check_refusal(FLOW("input: a, output: b") THEN("input: c, output: b"), 3, 40, "same output");
    check_refusal(FLOW("input: '-', output: a") THEN("input: '-', output: b"), 3, 3,
                  "standard input");
    check_refusal(FLOW("input: '-', output: '{stem}'"), 2, 42, "{stem}");
    check_loads(FLOW("input: a, output: b") THEN("input: b, output: c"));
}

TEST(depth_size_and_aliases_are_bounded)
{
    struct buffer yaml = {0};
    buffer_add_repeated(&yaml, '[', 100000);
    check_refusal(buffer_string(&yaml), 1, 33, "32 levels");
    buffer_add_repeated(&yaml, ' ', 1 << 20);
    check_refusal(buffer_string(&yaml), 1, 1, "1 MiB");

    yaml.size = 0;
    buffer_add_string(&yaml, "- &a x\n");
    for (int i = 0; i < 30; i++)
        buffer_add_string(&yaml, "- &a [*a, *a, *a, *a]\n");
    check_refusal(buffer_string(&yaml), 12, 3, "16 MiB");

    yaml.size = 0;
    for (int i = 0; i < 40; i++)
        buffer_add_string(&yaml, i == 0 ? "- &a x\n" : "- &a [*a]\n");
    check_refusal(buffer_string(&yaml), 32, 3, "32 levels");
    buffer_clear(&yaml);
}

TEST(the_fingerprint_follows_the_settings_and_not_their_layout)
{
    const uint64_t fingerprint = fingerprint_of(TASK "    digits: 3\n    defaults: {n: 1}\n");
    assert_int_equal(
        fingerprint,
        fingerprint_of("tasks:\n- {defaults: &d {n: 1}, puzzle: new21, input: a, output: b}\n"
                       "- {defaults: *d, digits: '3', puzzle: new21, input: c, output: d}\n"));
    assert_int_not_equal(fingerprint,
                         fingerprint_of(TASK "    decimals: 3\n    defaults: {n: 1}\n"));
    assert_int_not_equal(fingerprint, fingerprint_of(TASK "    digits: 3\n    defaults: {n: 2}\n"));
}

RUN_TESTS(cmocka_unit_test(a_job_saved_on_windows_reads_the_same),
          cmocka_unit_test(slips_in_the_yaml_say_how_to_mend_the_line),
          cmocka_unit_test(wrong_keys_and_values_are_located),
          cmocka_unit_test(an_empty_malformed_or_oversized_grid_is_invalid),
          cmocka_unit_test(no_result_may_land_on_an_input_or_another_result),
          cmocka_unit_test(depth_size_and_aliases_are_bounded),
          cmocka_unit_test(the_fingerprint_follows_the_settings_and_not_their_layout))
