/* A task's questions and its roster: which there are, their version, and reading them when due. */
#pragma once

#include <sys/stat.h>

#include "io/outcome.h"
#include "job/input.h"
#include "marking/asked.h"
#include "marking/roster.h"
#include "run/ageing.h"
#include "run/paths.h"
#include "store/audience.h"

struct question_file {
    const char *path;
    struct stat status;
};

/* All zeros is not yet listed. */
struct questions {
    bool is_listed;
    struct paths *paths;
    size_t task;
    ARRAY(struct question_file) files;
    struct question_file roster_file; /* its path is NULL if there is none */
    uint64_t version;                 /* of them all */
    bool are_fed;                     /* an earlier task may make them */
    struct audience audience;
    bool is_dated;
    double changed_at; /* the last of them, by the steady clock */

    bool is_at_roster; /* while that is listed or read */
    bool have_failed;
    struct error error;
    bool have_changed;      /* since they were listed */
    struct bank *bank;      /* once they are read */
    struct asked *asked;    /* with that */
    struct roster *roster;  /* and that too, if there is one */
    uint64_t hash;          /* of that, once it is asked for */
    ARRAY(char *) warnings; /* that are yet to be given */
};

/* A failure is kept for questions_read() to tell. The names last as long as the paths do. */
void questions_list(struct questions *questions, struct paths *paths, size_t task);
void questions_clear(struct questions *questions);

/* The seconds since the last change to any of them, as age_of() finds them. */
double questions_age(struct questions *questions, struct file_clocks *clocks, const char *result);

/*
 * Reads them, unless that is done. False, with the outcome's error set, if they cannot be read. If
 * they have changed, they are listed again, and so get another version.
 */
bool questions_read(struct questions *questions, size_t threads, struct outcome *outcome);

/* Once they are read, gives an input all that follows from them. */
void questions_give(const struct questions *questions, struct task_input *input);

/* Once they are read. Unlike their version, it stays the same if they are written again. */
uint64_t questions_hash(struct questions *questions);

/* Frees the bank, which a later call would read again. */
void questions_release(struct questions *questions);
