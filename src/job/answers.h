/* Which answers a task wants. */
#pragma once

#include "job/reader.h"

key_reader read_answers;

bool read_answer_name(struct task_reader *reader, const struct node *name, int *answer);

/* True for none, and for an empty list. */
bool names_no_answers(const struct node *value);

/* Once all the keys are read: works out what each puzzle is asked for. */
void settle_answers(struct task_reader *reader);

/* Also works out which answers its puzzles are then asked for. */
void settings_take_main_answer(struct settings *settings, int main_answer);
