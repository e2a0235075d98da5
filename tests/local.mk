unit_tests = \
	tests/base/processors_test tests/base/word_test tests/binding/match_test \
	tests/engine/engine_test tests/io/csv_test tests/io/grid_test tests/io/number_test \
	tests/job/job_test tests/marking/grader_test tests/marking/prose_test \
	tests/pipeline/stage_test tests/run/failures_test tests/run/placeholders_test \
	tests/scores/scores_test tests/solver/die_test tests/solver/draws/draws_test \
	tests/solver/josephus/josephus_test tests/solver/memo_test tests/solver/new21/new21_test \
	tests/solver/real/ball_test tests/solver/real/convolution_test \
	tests/solver/real/rounding_test tests/solver/solver_test tests/store/names_test \
	tests/tester/comparison_test

command_tests = \
	tests/binding/misreadings.sh tests/binding/names.sh tests/cli/commands.sh \
	tests/cli/docs.sh tests/cli/explain.sh tests/cli/harness.sh tests/cli/install.sh \
	tests/cli/limits.sh tests/cli/samples.sh tests/cli/terminal.sh tests/engine/cases.sh \
	tests/engine/tasks.sh tests/io/grids_and_judges.sh tests/io/jsonl.sh tests/io/judges.sh \
	tests/io/reading.sh tests/io/writing.sh tests/io/xlsx.sh tests/job/jobs.sh \
	tests/job/schema.sh tests/job/settings.sh tests/marking/asks.sh \
	tests/marking/batch_results.sh tests/marking/claims.sh tests/marking/forms.sh \
	tests/marking/grading.sh tests/marking/handouts.sh tests/marking/questions.sh \
	tests/pipeline/threads.sh tests/run/globs.sh tests/run/inboxes.sh tests/run/status.sh \
	tests/run/update.sh tests/run/watch.sh tests/scores/groups.sh tests/scores/people.sh \
	tests/scores/scores.sh tests/solver/answers.sh tests/solver/circles.sh \
	tests/solver/draws.sh tests/solver/games.sh tests/store/backups.sh tests/store/batches.sh \
	tests/store/crashes.sh tests/store/overwriting.sh tests/store/privacy.sh \
	tests/store/sharing.sh tests/tester/judging.sh tests/tester/solutions.sh

# Each links only its own layer and those below, unless it must read or check a job.
tests_base_processors_test_LDADD = $(base_links) $(CMOCKA_LIBS)
tests_base_word_test_LDADD = $(base_links) $(CMOCKA_LIBS)
tests_binding_match_test_LDADD = $(binding_links) $(CMOCKA_LIBS)
tests_engine_engine_test_LDADD = $(engine_links) $(CMOCKA_LIBS)
tests_io_csv_test_LDADD = $(io_links) $(CMOCKA_LIBS)
tests_io_grid_test_LDADD = $(job_links) $(CMOCKA_LIBS)
tests_io_number_test_LDADD = $(io_links) $(CMOCKA_LIBS)
tests_job_job_test_LDADD = $(run_links) $(CMOCKA_LIBS)
tests_marking_grader_test_LDADD = $(marking_links) $(CMOCKA_LIBS)
tests_marking_prose_test_LDADD = $(marking_links) $(CMOCKA_LIBS)
tests_pipeline_stage_test_LDADD = $(pipeline_links) $(CMOCKA_LIBS)
tests_run_failures_test_LDADD = $(run_links) $(CMOCKA_LIBS)
tests_run_placeholders_test_LDADD = $(run_links) $(CMOCKA_LIBS)
tests_scores_scores_test_LDADD = $(scores_links) $(CMOCKA_LIBS)
tests_solver_die_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_solver_draws_draws_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_solver_josephus_josephus_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_solver_memo_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_solver_new21_new21_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_solver_real_ball_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_solver_real_convolution_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_solver_real_rounding_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_solver_solver_test_LDADD = $(solver_links) $(CMOCKA_LIBS)
tests_store_names_test_LDADD = $(store_links) $(CMOCKA_LIBS)
tests_tester_comparison_test_LDADD = $(tester_links) $(CMOCKA_LIBS)

if HAVE_CMOCKA
check_PROGRAMS = $(unit_tests) tests/support/puzzlebatch-faulty
TESTS = $(unit_tests) $(command_tests)
else
check-local:
	@echo 'make check needs cmocka (libcmocka-dev): install it, and configure again' >&2; exit 1
endif

tests_support_puzzlebatch_faulty_SOURCES = src/cli/main.c tests/support/faults.c
tests_support_puzzlebatch_faulty_LDADD = $(cli_links)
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
	tests/reference/large_games.py tests/reference/whole_game.py \
	tests/support/whole_games.py tests/support/formulas.py \
	tests/support/commands.sh tests/support/in_memory.h tests/support/task.h tests/support/unit.h \
	tests/support/gzip_members.py \
	tests/support/check_job.py tests/support/restamp.py tests/support/whole_tasks.py tests/support/workbooks.py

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

# For the fuzzers, which have a build of their own.
layers: $(noinst_LIBRARIES)
print-layers:
	@echo $(cli_links) $(LIBS)
