AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src
# The error bounds in src/core/ball.h hold only if the compiler fuses no operations.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off \
	-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings \
	-Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
if WERROR
AM_CFLAGS += -Werror
endif
ARFLAGS = cr

bin_PROGRAMS = puzzlebatch
puzzlebatch_SOURCES = src/cli/main.c
puzzlebatch_LDADD = libpuzzlebatch.a

noinst_LIBRARIES = libpuzzlebatch.a
libpuzzlebatch_a_SOURCES = \
	src/base/buffer.c src/base/buffer.h \
	src/base/clock.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/map.c src/base/map.h \
	src/base/memory.c src/base/memory.h \
	src/base/name.c src/base/name.h \
	src/base/path.c src/base/path.h \
	src/base/text.c src/base/text.h \
	src/base/word.h \
	src/core/ball.c src/core/ball.h \
	src/core/benevolent.c src/core/benevolent.h \
	src/core/decimal.c src/core/decimal.h \
	src/core/josephus.c src/core/josephus.h \
	src/core/josephus_path.c src/core/josephus_path.h \
	src/core/memo.c src/core/memo.h \
	src/core/new21.c src/core/new21.h \
	src/core/new21_fast.c \
	src/core/new21_fraction.c \
	src/core/new21_methods.h \
	src/core/new21_precise.c \
	src/core/new21_table.c \
	src/core/wide.h \
	src/puzzles/benevolent.c \
	src/puzzles/josephus.c \
	src/puzzles/list.c \
	src/puzzles/new21.c \
	src/puzzles/page.c src/puzzles/page.h \
	src/puzzles/puzzle.c src/puzzles/puzzle.h \
	src/table/arguments.c src/table/arguments.h \
	src/table/framer.c \
	src/table/grid.c src/table/grid.h \
	src/table/header.c src/table/header.h \
	src/table/input.c src/table/input.h \
	src/table/judge.c \
	src/table/layout.c src/table/layout.h \
	src/table/number.c src/table/number.h \
	src/table/numeral.c src/table/numeral.h \
	src/table/record.c src/table/record.h \
	src/table/rows.c src/table/rows.h \
	src/table/source.c src/table/source.h \
	src/table/splitter.c src/table/splitter.h \
	src/table/survey.c src/table/survey.h \
	src/table/unpacker.c src/table/unpacker.h \
	src/table/writer.c src/table/writer.h \
	src/job/document.c src/job/document.h \
	src/job/job.c src/job/job.h \
	src/job/keys.c \
	src/job/node.c src/job/node.h \
	src/job/overrides.c \
	src/job/ranges.c \
	src/job/routes.c src/job/routes.h \
	src/job/task.c src/job/task.h \
	src/job/task_reader.h \
	src/batch/answerer.c src/batch/answerer.h \
	src/batch/convert.c src/batch/convert.h \
	src/batch/formatter.c src/batch/formatter.h \
	src/batch/grader.c src/batch/grader.h \
	src/batch/outcome.c src/batch/outcome.h \
	src/batch/pass.c src/batch/pass.h \
	src/batch/pipeline.c src/batch/pipeline.h \
	src/batch/plan.c src/batch/plan.h \
	src/batch/report.c src/batch/report.h \
	src/batch/result.c src/batch/result.h \
	src/batch/sink.c src/batch/sink.h \
	src/batch/slot.h \
	src/batch/state.c src/batch/state.h \
	src/watch/notifier.c src/watch/notifier.h \
	src/watch/watch.c src/watch/watch.h \
	src/cli/commands.h \
	src/cli/console.c src/cli/console.h \
	src/cli/explain.c \
	src/cli/flags.c \
	src/cli/help.c \
	src/cli/narrator.c src/cli/narrator.h \
	src/cli/options.c src/cli/options.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/run.c \
	src/cli/signals.c src/cli/signals.h

# What is installed beside the program

dist_man_MANS = man/puzzlebatch.1 man/puzzlebatch-job.5
dist_doc_DATA = README.md docs/algorithms.md docs/architecture.md docs/operations.md \
	docs/performance.md docs/testing.md

sample_results = benevolent.csv best-k.csv class.csv josephus.csv mixed.csv new21.csv \
	new21-large.csv seats.csv uva1176.out
nobase_dist_pkgdata_DATA = \
	config/crontab config/job.yaml config/puzzlebatch.sbatch \
	samples/README.md samples/best-k.gnuplot \
	samples/best-k.yaml samples/demo.yaml samples/judge.yaml samples/marking.yaml \
	samples/queries/benevolent.csv samples/queries/class.csv \
	samples/queries/josephus.csv samples/queries/mixed.csv \
	samples/queries/new21-large.csv samples/queries/new21.csv \
	samples/queries/seats.csv samples/queries/uva1176.in \
	samples/expected/benevolent.csv samples/expected/best-k.csv \
	samples/expected/class.csv samples/expected/josephus.csv \
	samples/expected/mixed.csv samples/expected/new21-large.csv \
	samples/expected/new21.csv samples/expected/seats.csv \
	samples/expected/uva1176.out

completiondir = $(datadir)/bash-completion/completions

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)' '$(DESTDIR)$(systemdsystemunitdir)'
	$(INSTALL_DATA) $(srcdir)/config/puzzlebatch.bash '$(DESTDIR)$(completiondir)/puzzlebatch'
	$(SED) 's|/usr/bin/env puzzlebatch|$(bindir)/puzzlebatch|' \
		$(srcdir)/config/puzzlebatch.service >'$(DESTDIR)$(systemdsystemunitdir)/puzzlebatch.service'
	chmod 644 '$(DESTDIR)$(systemdsystemunitdir)/puzzlebatch.service'

# The samples may have been run in place. Any other result there is the user's, and stays.
uninstall-hook:
	rm -f '$(DESTDIR)$(completiondir)/puzzlebatch' \
		'$(DESTDIR)$(systemdsystemunitdir)/puzzlebatch.service'
	results='$(DESTDIR)$(pkgdatadir)/samples/results'; rm -rf "$$results/.puzzlebatch"; \
	for name in $(sample_results) best-k.png; do rm -f "$$results/$$name"; done
	for folder in '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(docdir)'; do \
		test ! -d "$$folder" || find "$$folder" -depth -type d -empty -delete; \
	done

EXTRA_DIST = bootstrap bench/run bench/scale config/puzzlebatch.bash config/puzzlebatch.service

include tests/local.mk

# Benchmarks

EXTRA_PROGRAMS = bench/generate bench/baseline
bench_generate_SOURCES = bench/generate.c tests/support/random.h
bench_generate_LDADD =
bench_baseline_SOURCES = bench/baseline.c
bench_baseline_LDADD =

bench: puzzlebatch bench/generate bench/baseline
	$(abs_srcdir)/bench/run '$(ONLY)'

bench-scale: puzzlebatch bench/generate
	$(srcdir)/bench/scale

CLEANFILES = $(EXTRA_PROGRAMS)

clean-local:
	rm -rf bench-data fuzzing

.PHONY: bench bench-scale check-slurm fuzz
