#include "run/questions.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/links.h"
#include "io/formats.h"
#include "marking/loader.h"

enum { MAX_READINGS = 3 };

static const struct settings *settings_of(const struct questions *questions)
{
    return &questions->paths->job->tasks[questions->task].settings;
}

/* For a message that tells of the questions in the place of a reply's file. */
static char *describe(const struct questions *questions, const struct outcome *about,
                      struct position position, const char *text)
{
    struct buffer out = {0};
    buffer_add_string(&out, questions->is_at_roster ? "roster: " : "questions: ");
    outcome_add_place(&out, about->input, about, position);
    buffer_add_string(&out, text);
    return buffer_string(&out);
}

/* The first failure is kept. */
static void note_failure(struct questions *questions, const struct outcome *about)
{
    if (questions->have_failed)
        return;
    char *message = describe(questions, about, about->error.position, about->error.message);
    error_set(&questions->error, NOWHERE, "%s", message);
    questions->error.system_code = about->error.system_code;
    questions->have_failed = true;
    free(message);
}

struct listing {
    struct questions *questions;
    struct paths *paths;
    const struct path_set *set;
    struct map seen; /* in canonical spelling, since two globs may match one file */
};

static void add_file(void *context, const char *path)
{
    struct listing *listing = context;
    struct questions *questions = listing->questions;
    struct question_file file = {0};
    struct outcome about = {.input = path};
    const bool is_there = stat(path, &file.status) == 0;
    const bool is_regular = is_there && S_ISREG(file.status.st_mode);
    if ((listing->set->glob && !is_regular) || path_set_passes_over(listing->set, path))
        return;
    if (!is_regular) {
        if (is_there)
            error_set(&about.error, NOWHERE, "it is not a regular file");
        else
            error_set_system(&about.error, "cannot read");
        note_failure(questions, &about);
        return;
    }

    const struct text canonical = text_of(paths_canonical(listing->paths, path));
    if (map_find(&listing->seen, canonical))
        return;
    map_put(&listing->seen, canonical, 0);
    file.path = pool_adopt(&listing->paths->pool, string_duplicate(path));
    if (!questions->is_at_roster) {
        ARRAY_PUSH(questions->files, file);
    } else if (!questions->roster_file.path) {
        questions->roster_file = file;
    } else {
        error_set(&about.error, NOWHERE, "there can be only one");
        note_failure(questions, &about);
    }
    audience_narrow(&questions->audience, path, &file.status);
    questions->version = hash_combine(questions->version, file_version(&file.status));
}

static void list_set(struct listing *listing)
{
    const struct path_set *set = listing->set;
    if (!set->glob) {
        add_file(listing, set->shown);
        return;
    }
    struct outcome about = {.input = set->shown};
    const struct pattern_visitor visitor = {.match = add_file, .context = listing};
    if (!path_set_search(set, visitor, &about.error))
        note_failure(listing->questions, &about);
}

static void list_sets(struct listing *listing, size_t first, size_t end)
{
    struct questions *questions = listing->questions;
    const struct path_set *sets = listing->paths->inputs.sets.items;
    for (size_t i = first; i < end; i++) {
        listing->set = &sets[i];
        list_set(listing);
    }
    const bool has_any =
        questions->is_at_roster ? questions->roster_file.path != NULL : questions->files.count > 0;
    if (first < end && !has_any) {
        struct outcome about = {.input = sets[first].shown};
        error_set(&about.error, NOWHERE, "no file matches");
        note_failure(questions, &about);
    }
}

void questions_list(struct questions *questions, struct paths *paths, size_t task)
{
    *questions = (struct questions){.is_listed = true,
                                    .paths = paths,
                                    .task = task,
                                    .are_fed = paths_feed_questions(paths, task)};
    const struct task_sets sets = paths->of_tasks[task];
    struct listing listing = {.questions = questions, .paths = paths};
    questions->is_at_roster = true;
    list_sets(&listing, sets.first_of_questions, sets.end_of_roster);
    questions->is_at_roster = false;
    list_sets(&listing, sets.end_of_roster, sets.first);
    map_clear(&listing.seen);
    /* What was made from the files that could be listed is not current. */
    questions->version = hash_combine(questions->version, questions->have_failed);
}

void questions_release(struct questions *questions)
{
    if (questions->bank)
        bank_clear(questions->bank);
    free(questions->bank);
    questions->bank = NULL;
    free(questions->asked);
    questions->asked = NULL;
    roster_destroy(questions->roster);
    questions->roster = NULL;
}

void questions_clear(struct questions *questions)
{
    questions_release(questions);
    FOR_EACH(warning, questions->warnings)
        free(*warning);
    free(questions->warnings.items);
    free(questions->files.items);
    audience_clear(&questions->audience);
}

double questions_age(struct questions *questions, struct file_clocks *clocks, const char *result)
{
    if (!questions->is_dated) {
        double age = INFINITY;
        FOR_EACH(file, questions->files)
            age = fmin(age, age_of(clocks, file->path, &file->status, result));
        const struct question_file *roster = &questions->roster_file;
        if (roster->path)
            age = fmin(age, age_of(clocks, roster->path, &roster->status, result));
        questions->changed_at = clock_steady() - age;
        questions->is_dated = true;
    }
    return clock_steady() - questions->changed_at;
}

static bool read_descriptor(struct questions *questions, struct loader *loader, int descriptor,
                            struct outcome *about)
{
    if (questions->is_at_roster) {
        questions->roster = roster_read(settings_of(questions), descriptor, about);
        return questions->roster != NULL;
    }
    struct reader *reader = format_open(&loader->read, about->input, descriptor, &about->error);
    const bool is_read = reader && loader_read(loader, reader, about);
    reader_close(reader);
    return is_read;
}

static bool read_file(struct questions *questions, struct loader *loader,
                      const struct question_file *file, struct outcome *about)
{
    outlast_clock_tick(&file->status);
    /* A pipe may have taken its place since the listing, and must not block us. */
    const int descriptor =
        links_open(file->path, O_RDONLY | O_NONBLOCK, "cannot read", &about->error);
    const bool is_read =
        descriptor != NO_DESCRIPTOR && read_descriptor(questions, loader, descriptor, about);
    file_close(descriptor);
    struct stat after;
    questions->have_changed =
        stat(file->path, &after) != 0 || file_version(&after) != file_version(&file->status);
    if (questions->have_changed)
        return fail(&about->error, "it changed while it was read");
    return is_read;
}

static void keep_warnings(struct questions *questions, const struct outcome *about)
{
    FOR_EACH(message, about->messages)
        if (message->kind == MESSAGE_WARNING)
            ARRAY_PUSH(questions->warnings,
                       describe(questions, about, AT_LINE(message->line), message->text));
}

static void find_what_is_asked(struct questions *questions)
{
    struct outcome about = {.input = questions->files.items->path};
    questions->asked = memory_zeroed(1, sizeof *questions->asked);
    if (!asked_settle(questions->asked, settings_of(questions), questions->bank, &about.error))
        note_failure(questions, &about);
}

/* The roster needs no loader. */
static void take_file(struct questions *questions, struct loader *loader,
                      const struct question_file *file)
{
    if (questions->have_failed)
        return;
    struct outcome about = {.input = file->path};
    questions->is_at_roster = file == &questions->roster_file;
    if (read_file(questions, loader, file, &about))
        keep_warnings(questions, &about);
    else
        note_failure(questions, &about);
    questions->is_at_roster = false;
    outcome_clear(&about);
}

static void read_files(struct questions *questions, size_t threads)
{
    questions->bank = memory_zeroed(1, sizeof *questions->bank);
    bank_init(questions->bank);
    struct loader loader;
    loader_init(&loader, questions->bank, settings_of(questions));
    loader.may_read_ahead = threads > 1;
    FOR_EACH(file, questions->files)
        take_file(questions, &loader, file);
    loader_clear(&loader);
    if (questions->roster_file.path)
        take_file(questions, NULL, &questions->roster_file);

    if (questions->bank->entries.count == 0) {
        struct outcome about = {.input = questions->files.items->path};
        error_set(&about.error, NOWHERE, "there are none");
        note_failure(questions, &about);
    }
    if (!questions->have_failed)
        find_what_is_asked(questions);
}

static void read_until_steady(struct questions *questions, size_t threads)
{
    read_files(questions, threads);
    for (int reading = 1; questions->have_changed && reading < MAX_READINGS; reading++) {
        questions_clear(questions);
        questions_list(questions, questions->paths, questions->task);
        if (!questions->have_failed)
            read_files(questions, threads);
    }
}

uint64_t questions_hash(struct questions *questions)
{
    if (questions->hash != 0)
        return questions->hash;
    questions->hash = bank_hash(questions->bank);
    if (questions->roster)
        questions->hash = hash_combine(questions->hash, questions->roster->hash);
    return questions->hash;
}

bool questions_read(struct questions *questions, size_t threads, struct outcome *outcome)
{
    if (!questions->have_failed && !questions->bank)
        read_until_steady(questions, threads);
    if (questions->have_failed) {
        questions_release(questions);
        outcome->error = questions->error;
        return false;
    }
    FOR_EACH(warning, questions->warnings) {
        outcome_say(outcome, MESSAGE_WARNING, 0, "%s", *warning);
        free(*warning);
    }
    questions->warnings.count = 0;
    return true;
}

void questions_give(const struct questions *questions, struct task_input *input)
{
    input->settings = &questions->asked->settings;
    input->bank = questions->bank;
    input->roster = questions->roster;
}
