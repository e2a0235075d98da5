unit_tests = \
	tests/base/processors_test tests/base/word_test tests/engine/engine_test \
	tests/io/number_test tests/job/job_test tests/marking/prose_test tests/solver/die_test \
	tests/solver/draws/draws_test tests/solver/josephus/josephus_test tests/solver/memo_test \
	tests/solver/new21/new21_test tests/solver/real/ball_test \
	tests/solver/real/convolution_test tests/solver/real/rounding_test \
	tests/solver/solver_test

command_tests = \
	tests/cli/answers.sh tests/cli/backups.sh tests/cli/cases.sh tests/cli/circles.sh \
	tests/cli/commands.sh tests/cli/crashes.sh tests/cli/custody.sh tests/cli/docs.sh \
	tests/cli/doubts.sh tests/cli/draws.sh tests/cli/explain.sh tests/cli/forms.sh \
	tests/cli/games.sh tests/cli/globs.sh tests/cli/grading.sh tests/cli/handouts.sh \
	tests/cli/harness.sh tests/cli/inboxes.sh tests/cli/install.sh tests/cli/jobs.sh \
	tests/cli/jsonl.sh tests/cli/judges.sh tests/cli/limits.sh tests/cli/marking.sh \
	tests/cli/privacy.sh tests/cli/questions.sh tests/cli/reading.sh tests/cli/samples.sh \
	tests/cli/scores.sh tests/cli/settings.sh tests/cli/sharing.sh tests/cli/sources.sh \
	tests/cli/tasks.sh tests/cli/terminal.sh tests/cli/tester.sh tests/cli/threads.sh \
	tests/cli/update.sh tests/cli/verdicts.sh tests/cli/watch.sh tests/cli/writing.sh \
	tests/cli/xlsx.sh

LDADD = libpuzzlebatch.a -lcmocka

if HAVE_CMOCKA
check_PROGRAMS = $(unit_tests) tests/support/puzzlebatch-faulty
TESTS = $(unit_tests) $(command_tests)
else
check-local:
	@echo 'make check needs cmocka (libcmocka-dev): install it, and configure again' >&2; exit 1
endif

tests_support_puzzlebatch_faulty_SOURCES = src/cli/main.c tests/support/faults.c
tests_support_puzzlebatch_faulty_LDFLAGS = \
	-Wl,--wrap=write,--wrap=fsync,--wrap=rename,--wrap=ftruncate,--wrap=flock \
	-Wl,--wrap=stat,--wrap=fstat,--wrap=fchmod,--wrap=inotify_init1,--wrap=inotify_add_watch \
	-Wl,--wrap=zip_fdopen,--wrap=zip_fread,--wrap=pthread_create,--wrap=fopen

TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export PUZZLEBATCH_BUILD='$(abs_builddir)';

EXTRA_DIST += $(command_tests) tests/data tests/fuzz tests/slurm.sh \
	tests/reference/generate tests/reference/circles.py tests/reference/draws.py \
	tests/reference/whole_game.py tests/support/whole_games.py tests/support/formulas.py \
	tests/support/commands.sh tests/support/in_memory.h tests/support/unit.h \
	tests/support/restamp.py tests/support/whole_tasks.py tests/support/workbooks.py

# The installed program must run the installed samples, with no help from the sources.
installcheck-local:
	copy=`mktemp -d` && trap 'rm -rf "$$copy"' EXIT && \
	cp -R '$(DESTDIR)$(pkgdatadir)/samples/.' "$$copy" && \
	'$(DESTDIR)$(bindir)/puzzlebatch' run "$$copy/demo.yaml" && \
	cmp "$$copy/results/new21.csv" "$$copy/expected/new21.csv"

check-reference:
	copy=`mktemp -d` && trap 'rm -rf "$$copy"' EXIT && \
	install -m 644 $(srcdir)/tests/data/reference/*.csv "$$copy" && \
	python3 -B $(srcdir)/tests/reference/generate "$$copy"/*.csv && \
	diff -r $(srcdir)/tests/data/reference "$$copy"

check-slurm: puzzlebatch
	PUZZLEBATCH_BUILD='$(abs_builddir)' bash $(srcdir)/tests/slurm.sh

fuzz:
	$(srcdir)/tests/fuzz/run '$(abs_srcdir)' $(ONLY)
