noinst_LIBRARIES += libtester.a
libtester_a_CPPFLAGS = $(AM_CPPFLAGS)
tester_links = libtester.a $(run_links)

libtester_a_SOURCES = \
	src/tester/answer_key.c src/tester/answer_key.h \
	src/tester/cases.c src/tester/cases.h \
	src/tester/combined_run.c src/tester/combined_run.h \
	src/tester/comparison.c src/tester/comparison.h \
	src/tester/descendants.c src/tester/descendants.h \
	src/tester/harness.c src/tester/harness.h \
	src/tester/queries.c src/tester/queries.h \
	src/tester/shrink.c src/tester/shrink.h \
	src/tester/solution.c src/tester/solution.h \
	src/tester/supervisor.c src/tester/supervisor.h \
	src/tester/tester.c src/tester/tester.h \
	src/tester/trial.c src/tester/trial.h
