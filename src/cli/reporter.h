/* Tells the user, and the report, what a pass does, and keeps the exit status. */
#pragma once

#include "cli/options.h"
#include "cli/progress.h"
#include "pipeline/context.h"
#include "run/report.h"

struct reporter {
    const struct options *options;
    bool summaries, has_bar, report_failed;
    struct progress bar;
    struct report report;
    enum exit_status status;
};

struct pass_observer reporter_open(struct reporter *reporter, const struct options *options,
                                   struct meter *meter);
void reporter_close(struct reporter *reporter);
