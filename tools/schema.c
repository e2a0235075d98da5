/* Prints job.schema.json, from the tables of keys and of puzzles. */
#include <stdio.h>
#include <yajl/yajl_gen.h>

#include "job/job.h"
#include "job/keys.h"
#include "job/parameters.h"

static yajl_gen json;

static void add_text(struct text text)
{
    yajl_gen_string(json, (const unsigned char *)text.bytes, text.size);
}

static void add_string(const char *string)
{
    add_text(text_of(string));
}

static void add_member(const char *name, const char *value)
{
    add_string(name);
    add_string(value);
}

static void open_object(const char *name)
{
    add_string(name);
    yajl_gen_map_open(json);
}

static void open_array(const char *name)
{
    add_string(name);
    yajl_gen_array_open(json);
}

/* `items` is as "keep|stop". */
static void add_array(const char *name, const char *items)
{
    open_array(name);
    for (struct text rest = text_of(items); rest.size > 0;)
        add_text(text_take_until(&rest, '|'));
    yajl_gen_array_close(json);
}

static void add_one_at_least(void)
{
    add_string("minItems");
    yajl_gen_integer(json, 1);
}

static void forbid_other_keys(void)
{
    add_string("additionalProperties");
    yajl_gen_bool(json, false);
}

/* The program takes all scalars as text, so 2024 may name a sheet and 10^6 may be a number. */
static const char *const types[] = {
    [TAKES_TEXT] = "string|number",
    [TAKES_NUMBER] = "number|string",
    [TAKES_BOOLEAN] = "boolean",
    [TAKES_LIST] = "array|string|number|boolean",
    [TAKES_PUZZLE] = "string",
    [TAKES_ANSWERS] = "array|string",
    [TAKES_PARAMETERS] = "object",
    [TAKES_GRID] = "object",
    [TAKES_CLAIMS] = "object|array|string|number",
};

static void add_puzzle_names(void)
{
    open_array("enum");
    for (size_t i = 0; puzzles[i]; i++)
        add_string(puzzles[i]->name);
    add_string(mixed_puzzle.name);
    yajl_gen_array_close(json);
}

static void add_task_key(const struct task_key *key)
{
    open_object(key->name);
    add_member("description", key->summary);
    add_array("type", types[key->value]);
    if (key->value == TAKES_PUZZLE)
        add_puzzle_names();
    else if (key->value == TAKES_TEXT && key_choices(key))
        add_array("enum", key_choices(key));
    yajl_gen_map_close(json);
}

static void add_answers(const struct puzzle *puzzle)
{
    open_object("items");
    open_array("enum");
    FOR_EACH_BIT(index, answers_offered(puzzle))
        add_string(answer_describe(puzzle, index)->name);
    add_string("none");
    yajl_gen_array_close(json);
    yajl_gen_map_close(json);
}

static void add_name(const char *name, const char *description)
{
    open_object(name);
    add_member("description", description);
    yajl_gen_map_close(json);
}

static void add_parameters(const struct puzzle *puzzle, const struct task_key *key)
{
    if (key->value != TAKES_GRID)
        forbid_other_keys();
    open_object("properties");
    for (int i = 0; i < puzzle->parameter_count; i++) {
        const struct parameter *parameter = &puzzle->parameters[i];
        add_name(parameter->name, parameter->summary);
        for (int j = 0; j < MAX_ALIASES && parameter->aliases[j]; j++)
            add_name(parameter->aliases[j], parameter->summary);
    }
    if (key->read == read_columns) {
        add_name("id", "the id of the question that a row replies to");
        add_name("set", "the set of that question");
    }
    yajl_gen_map_close(json);
}

static void add_condition(const struct puzzle *puzzle)
{
    open_object("if");
    add_array("required", "puzzle");
    open_object("properties");
    open_object("puzzle");
    add_member("const", puzzle->name);
    yajl_gen_map_close(json);
    yajl_gen_map_close(json);
    yajl_gen_map_close(json);
}

/* What depends on the task's puzzle. */
static void add_puzzle(const struct puzzle *puzzle)
{
    yajl_gen_map_open(json);
    add_condition(puzzle);
    open_object("then");
    open_object("properties");
    for (const struct task_key *key = task_keys; key->name; key++) {
        const bool has_parameters = key->value == TAKES_PARAMETERS || key->value == TAKES_GRID;
        if (key->value != TAKES_ANSWERS && !has_parameters)
            continue;
        open_object(key->name);
        if (key->value == TAKES_ANSWERS)
            add_answers(puzzle);
        else
            add_parameters(puzzle, key);
        yajl_gen_map_close(json);
    }
    yajl_gen_map_close(json);
    yajl_gen_map_close(json);
    yajl_gen_map_close(json);
}

static void add_source(const char *key)
{
    yajl_gen_map_open(json);
    add_array("required", key);
    yajl_gen_map_close(json);
}

static void add_task(void)
{
    open_object("items");
    add_member("type", "object");
    add_array("required", "puzzle|output");
    forbid_other_keys();
    open_object("properties");
    for (const struct task_key *key = task_keys; key->name; key++)
        add_task_key(key);
    yajl_gen_map_close(json);

    open_array("oneOf");
    add_source("input");
    add_source("grid");
    yajl_gen_array_close(json);

    open_array("allOf");
    for (size_t i = 0; puzzles[i]; i++)
        add_puzzle(puzzles[i]);
    yajl_gen_array_close(json);
    yajl_gen_map_close(json);
}

static void add_job_key(const struct job_key *key)
{
    open_object(key->name);
    add_member("description", key->summary);
    if (key == job_keys) {
        add_member("type", "array");
        add_one_at_least();
        add_task();
    } else {
        add_array("type", types[TAKES_NUMBER]);
    }
    yajl_gen_map_close(json);
}

static void add_job(void)
{
    yajl_gen_map_open(json);
    add_member("$schema", "http://json-schema.org/draft-07/schema#");
    add_member("title", "A job of puzzlebatch");
    add_member("description", "man puzzlebatch-job explains every key");
    add_member("type", "object");
    add_array("required", job_keys->name);
    forbid_other_keys();
    open_object("properties");
    for (const struct job_key *key = job_keys; key->name; key++)
        add_job_key(key);
    yajl_gen_map_close(json);
    yajl_gen_map_close(json);
}

int main(void)
{
    json = memory_require(yajl_gen_alloc(NULL));
    yajl_gen_config(json, yajl_gen_beautify, true);
    add_job();
    const unsigned char *bytes;
    size_t size;
    yajl_gen_get_buf(json, &bytes, &size);
    const bool is_written = fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0;
    yajl_gen_free(json);
    return !is_written;
}
