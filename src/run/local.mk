noinst_LIBRARIES += librun.a
librun_a_CPPFLAGS = $(AM_CPPFLAGS)
run_links = librun.a libstore.a $(engine_links)

librun_a_SOURCES = \
	src/run/ageing.c src/run/ageing.h \
	src/run/attempt.c src/run/attempt.h \
	src/run/cleanup.c src/run/cleanup.h \
	src/run/destinations.c src/run/destinations.h \
	src/run/failure_note.c src/run/failure_note.h \
	src/run/failures.c src/run/failures.h \
	src/run/handouts.c src/run/handouts.h \
	src/run/job_check.c src/run/job_check.h \
	src/run/listing.c src/run/listing.h \
	src/run/notifier.c src/run/notifier.h \
	src/run/once.c src/run/once.h \
	src/run/overwrite_policy.c src/run/overwrite_policy.h \
	src/run/partial_scores.h \
	src/run/pass.c src/run/pass.h \
	src/run/path_set.c src/run/path_set.h \
	src/run/paths.c src/run/paths.h \
	src/run/placeholders.c src/run/placeholders.h \
	src/run/plan.c src/run/plan.h \
	src/run/plan_questions.c src/run/plan_questions.h \
	src/run/preflight.c src/run/preflight.h \
	src/run/questions.c src/run/questions.h \
	src/run/queue.c src/run/queue.h \
	src/run/report.c src/run/report.h \
	src/run/table.c src/run/table.h \
	src/run/unread.c src/run/unread.h \
	src/run/watch.c src/run/watch.h
