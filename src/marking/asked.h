/* A task's settings, once its questions have said which answer they ask for. */
#pragma once

#include "job/settings.h"
#include "marking/bank.h"

/* It points into itself, and so must not move. */
struct asked {
    struct settings settings;
    struct puzzle_settings puzzle;
};

/* Fails if the task does not grade what the questions ask, or if nothing tells what that is. */
bool asked_settle(struct asked *asked, const struct settings *task, const struct bank *bank,
                  struct error *error);
