/* The commands. Each gets operands whose number has been checked. */
#pragma once

#include "cli/options.h"

enum exit_status command_run(struct options *options);
enum exit_status command_watch(struct options *options);
enum exit_status command_status(struct options *options);
enum exit_status command_solve(struct options *options);
enum exit_status command_test(struct options *options);
enum exit_status command_explain(struct options *options);
enum exit_status command_list(struct options *options);

/* Help for the options' command, or for the whole program. */
enum exit_status print_help(struct options *options, const struct command *commands);
