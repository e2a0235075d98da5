AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src
# The error bounds in src/core/real/ball.h hold only if the compiler fuses no operations.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off \
	-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings \
	-Wstrict-prototypes -Wmissing-prototypes
if WERROR
AM_CFLAGS += -Werror
endif
ARFLAGS = cr

bin_PROGRAMS = puzzlebatch
puzzlebatch_SOURCES = src/cli/main.c
puzzlebatch_LDADD = libpuzzlebatch.a

noinst_LIBRARIES = libpuzzlebatch.a
libpuzzlebatch_a_SOURCES = \
	src/base/bits.h \
	src/base/braces.c src/base/braces.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/clock.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/heap.c src/base/heap.h \
	src/base/lanes.h \
	src/base/links.c src/base/links.h \
	src/base/map.c src/base/map.h \
	src/base/memory.c src/base/memory.h \
	src/base/name.c src/base/name.h \
	src/base/name_index.c src/base/name_index.h \
	src/base/packing.h \
	src/base/path.c src/base/path.h \
	src/base/pattern.c src/base/pattern.h \
	src/base/processors.c src/base/processors.h \
	src/base/search.c src/base/search.h \
	src/base/text.c src/base/text.h \
	src/base/unicode.c src/base/unicode.h \
	src/base/wide.h \
	src/base/word.h \
	src/cli/commands.h \
	src/cli/console.c src/cli/console.h \
	src/cli/explain.c \
	src/cli/failure.c src/cli/failure.h \
	src/cli/flags.c src/cli/flags.h \
	src/cli/help.c \
	src/cli/list.c \
	src/cli/operands.c src/cli/operands.h \
	src/cli/options.c src/cli/options.h \
	src/cli/parse.c src/cli/parse.h \
	src/cli/progress.c src/cli/progress.h \
	src/cli/reporter.c src/cli/reporter.h \
	src/cli/run.c \
	src/cli/session.c src/cli/session.h \
	src/cli/signals.c src/cli/signals.h \
	src/cli/test.c \
	src/cli/watch.c \
	src/core/memo.c src/core/memo.h \
	src/core/draws/best_k.c src/core/draws/best_k.h \
	src/core/draws/cards.c src/core/draws/cards.h \
	src/core/draws/cards_duel.c src/core/draws/cards_duel.h \
	src/core/draws/cards_subsets.c src/core/draws/cards_subsets.h \
	src/core/draws/cards_walk.c src/core/draws/cards_walk.h \
	src/core/draws/deck.c src/core/draws/deck.h \
	src/core/draws/dice.c src/core/draws/dice.h \
	src/core/draws/dice_best_k.c src/core/draws/dice_best_k.h \
	src/core/draws/dice_cut.c src/core/draws/dice_cut.h \
	src/core/draws/dice_fair.c src/core/draws/dice_fair.h \
	src/core/draws/dice_flow.c src/core/draws/dice_flow.h \
	src/core/draws/dice_joint.c src/core/draws/dice_joint.h \
	src/core/draws/dice_leap.c src/core/draws/dice_leap.h \
	src/core/draws/dice_play.c src/core/draws/dice_play.h \
	src/core/draws/distribution.c src/core/draws/distribution.h \
	src/core/draws/draws.c src/core/draws/draws.h \
	src/core/draws/duel.c src/core/draws/duel.h \
	src/core/draws/estimates.c src/core/draws/estimates.h \
	src/core/draws/faces.c src/core/draws/faces.h \
	src/core/draws/game.c src/core/draws/game.h \
	src/core/draws/hands.c src/core/draws/hands.h \
	src/core/draws/joint.c src/core/draws/joint.h \
	src/core/draws/lengths.c src/core/draws/lengths.h \
	src/core/draws/odds.c src/core/draws/odds.h \
	src/core/draws/percentiles.c src/core/draws/percentiles.h \
	src/core/draws/plain_best_k.c src/core/draws/plain_best_k.h \
	src/core/draws/rises.c src/core/draws/rises.h \
	src/core/draws/tournament.c src/core/draws/tournament.h \
	src/core/draws/zeros.c src/core/draws/zeros.h \
	src/core/josephus/benevolent.c src/core/josephus/benevolent.h \
	src/core/josephus/josephus.c src/core/josephus/josephus.h \
	src/core/josephus/leap.c src/core/josephus/leap.h \
	src/core/josephus/nodes.h \
	src/core/josephus/order.c src/core/josephus/order.h \
	src/core/josephus/path.c src/core/josephus/path.h \
	src/core/josephus/place.h \
	src/core/josephus/sharing.c src/core/josephus/sharing.h \
	src/core/josephus/spared.c src/core/josephus/spared.h \
	src/core/new21/fast.c src/core/new21/fast.h \
	src/core/new21/fraction.c src/core/new21/fraction.h \
	src/core/new21/game.h \
	src/core/new21/new21.c src/core/new21/new21.h \
	src/core/new21/precise.c src/core/new21/precise.h \
	src/core/new21/table.c src/core/new21/table.h \
	src/core/real/ball.c src/core/real/ball.h \
	src/core/real/convolution.c src/core/real/convolution.h \
	src/core/real/floats.c src/core/real/floats.h \
	src/core/real/rounding.c src/core/real/rounding.h \
	src/core/real/spread.c src/core/real/spread.h \
	src/engine/added_columns.c src/engine/added_columns.h \
	src/engine/answerer.c src/engine/answerer.h \
	src/engine/arguments.c src/engine/arguments.h \
	src/engine/asked.c src/engine/asked.h \
	src/engine/bank.c src/engine/bank.h \
	src/engine/binding.c src/engine/binding.h \
	src/engine/columns.c src/engine/columns.h \
	src/engine/context.h \
	src/engine/debts.c src/engine/debts.h \
	src/engine/delivery.c src/engine/delivery.h \
	src/engine/doubts.c src/engine/doubts.h \
	src/engine/engine.c src/engine/engine.h \
	src/engine/field_order.c src/engine/field_order.h \
	src/engine/form.c src/engine/form.h \
	src/engine/grouping.c src/engine/grouping.h \
	src/engine/handout.c src/engine/handout.h \
	src/engine/header.c src/engine/header.h \
	src/engine/intake.c src/engine/intake.h \
	src/engine/join.c src/engine/join.h \
	src/engine/keys.c src/engine/keys.h \
	src/engine/likely_query.c src/engine/likely_query.h \
	src/engine/line_answers.c src/engine/line_answers.h \
	src/engine/marking.c src/engine/marking.h \
	src/engine/match.c src/engine/match.h \
	src/engine/matcher.c src/engine/matcher.h \
	src/engine/members.c src/engine/members.h \
	src/engine/mixed.c src/engine/mixed.h \
	src/engine/near_names.c src/engine/near_names.h \
	src/engine/opening.c src/engine/opening.h \
	src/engine/outcome.c src/engine/outcome.h \
	src/engine/piece.c src/engine/piece.h \
	src/engine/pipeline.c src/engine/pipeline.h \
	src/engine/score_table.c src/engine/score_table.h \
	src/engine/scores.c src/engine/scores.h \
	src/engine/second_header.c src/engine/second_header.h \
	src/engine/settings.h \
	src/engine/sheets.c src/engine/sheets.h \
	src/engine/wordings.c src/engine/wordings.h \
	src/formats/cell_number.c src/formats/cell_number.h \
	src/formats/format.h \
	src/formats/json_string.c src/formats/json_string.h \
	src/formats/likeness.c src/formats/likeness.h \
	src/formats/list.c src/formats/list.h \
	src/formats/reader.c src/formats/reader.h \
	src/formats/rows.c src/formats/rows.h \
	src/formats/scan.c src/formats/scan.h \
	src/formats/summary.c src/formats/summary.h \
	src/formats/writer.c src/formats/writer.h \
	src/formats/csv/cells.c src/formats/csv/cells.h \
	src/formats/csv/reader.c \
	src/formats/csv/record.c src/formats/csv/record.h \
	src/formats/csv/stray_quotes.c src/formats/csv/stray_quotes.h \
	src/formats/csv/writer.c src/formats/csv/writer.h \
	src/formats/jsonl/mask.c src/formats/jsonl/mask.h \
	src/formats/jsonl/member.h \
	src/formats/jsonl/object.c src/formats/jsonl/object.h \
	src/formats/jsonl/reader.c \
	src/formats/jsonl/trails.c src/formats/jsonl/trails.h \
	src/formats/jsonl/writer.c src/formats/jsonl/writer.h \
	src/formats/judge/field.c src/formats/judge/field.h \
	src/formats/judge/line.c src/formats/judge/line.h \
	src/formats/judge/reader.c \
	src/formats/judge/words.c src/formats/judge/words.h \
	src/formats/judge/writer.c src/formats/judge/writer.h \
	src/formats/xlsx/archive.c src/formats/xlsx/archive.h \
	src/formats/xlsx/area.h \
	src/formats/xlsx/cell.c src/formats/xlsx/cell.h \
	src/formats/xlsx/look.c src/formats/xlsx/look.h \
	src/formats/xlsx/merges.c src/formats/xlsx/merges.h \
	src/formats/xlsx/packed.h \
	src/formats/xlsx/readback.c src/formats/xlsx/readback.h \
	src/formats/xlsx/reader.c \
	src/formats/xlsx/sheet.c src/formats/xlsx/sheet.h \
	src/formats/xlsx/stored.c src/formats/xlsx/stored.h \
	src/formats/xlsx/workbook.c src/formats/xlsx/workbook.h \
	src/formats/xlsx/writer.c src/formats/xlsx/writer.h \
	src/formats/xlsx/xml.c src/formats/xlsx/xml.h \
	src/grid/conditions.c src/grid/conditions.h \
	src/grid/cursor.c src/grid/cursor.h \
	src/grid/grid.h \
	src/grid/reader.c src/grid/reader.h \
	src/grid/sample.c src/grid/sample.h \
	src/grid/walk.c src/grid/walk.h \
	src/job/advice.c src/job/advice.h \
	src/job/answers.c src/job/answers.h \
	src/job/asking.c src/job/asking.h \
	src/job/columns.c src/job/columns.h \
	src/job/document.c src/job/document.h \
	src/job/files.c src/job/files.h \
	src/job/grid.c src/job/grid.h \
	src/job/idle_keys.c src/job/idle_keys.h \
	src/job/job.c src/job/job.h \
	src/job/keys.c src/job/keys.h \
	src/job/marking.c src/job/marking.h \
	src/job/mixed.c src/job/mixed.h \
	src/job/node.c src/job/node.h \
	src/job/parameters.c src/job/parameters.h \
	src/job/reader.h \
	src/job/reading.c src/job/reading.h \
	src/job/sum.c src/job/sum.h \
	src/job/task.c src/job/task.h \
	src/puzzles/benevolent.c \
	src/puzzles/chart.c src/puzzles/chart.h \
	src/puzzles/draws.c \
	src/puzzles/draws_charts.c src/puzzles/draws_charts.h \
	src/puzzles/draws_setting.c src/puzzles/draws_setting.h \
	src/puzzles/faces_in_words.c src/puzzles/faces_in_words.h \
	src/puzzles/josephus.c \
	src/puzzles/list.c src/puzzles/list.h \
	src/puzzles/new21.c \
	src/puzzles/page.c src/puzzles/page.h \
	src/puzzles/puzzle.c src/puzzles/puzzle.h \
	src/puzzles/query.c src/puzzles/query.h \
	src/puzzles/questions.c src/puzzles/questions.h \
	src/run/ageing.c src/run/ageing.h \
	src/run/attempt.c src/run/attempt.h \
	src/run/guard.c src/run/guard.h \
	src/run/notifier.c src/run/notifier.h \
	src/run/pass.c src/run/pass.h \
	src/run/paths.c src/run/paths.h \
	src/run/plan.c src/run/plan.h \
	src/run/preflight.c src/run/preflight.h \
	src/run/questions.c src/run/questions.h \
	src/run/report.c src/run/report.h \
	src/run/share.h \
	src/run/table.c src/run/table.h \
	src/run/watch.c src/run/watch.h \
	src/store/access_list.c src/store/access_list.h \
	src/store/annex.c src/store/annex.h \
	src/store/audience.c src/store/audience.h \
	src/store/backup.c src/store/backup.h \
	src/store/custody.c src/store/custody.h \
	src/store/family.c src/store/family.h \
	src/store/leftovers.c src/store/leftovers.h \
	src/store/note.c src/store/note.h \
	src/store/parts.c src/store/parts.h \
	src/store/permissions.c src/store/permissions.h \
	src/store/replacement.c src/store/replacement.h \
	src/store/results.c src/store/results.h \
	src/store/state.c src/store/state.h \
	src/store/sweep.c src/store/sweep.h \
	src/stream/gunzip.c src/stream/gunzip.h \
	src/stream/input.c src/stream/input.h \
	src/stream/sink.c src/stream/sink.h \
	src/tester/cases.c src/tester/cases.h \
	src/tester/combined_run.c src/tester/combined_run.h \
	src/tester/comparison.c src/tester/comparison.h \
	src/tester/descendants.c src/tester/descendants.h \
	src/tester/harness.c src/tester/harness.h \
	src/tester/key.c src/tester/key.h \
	src/tester/queries.c src/tester/queries.h \
	src/tester/shrink.c src/tester/shrink.h \
	src/tester/solution.c src/tester/solution.h \
	src/tester/supervisor.c src/tester/supervisor.h \
	src/tester/tester.c src/tester/tester.h \
	src/tester/trial.c src/tester/trial.h \
	src/value/argument.c src/value/argument.h \
	src/value/decimal.c src/value/decimal.h \
	src/value/die.c src/value/die.h \
	src/value/die_notation.c src/value/die_notation.h \
	src/value/doubles.c src/value/doubles.h \
	src/value/expression.c src/value/expression.h \
	src/value/face.h \
	src/value/grader.c src/value/grader.h \
	src/value/hand.c src/value/hand.h \
	src/value/list_kind.c src/value/list_kind.h \
	src/value/numeral.c src/value/numeral.h \
	src/value/real.c src/value/real.h \
	src/value/real_kind.c src/value/real_kind.h \
	src/value/scanner.c src/value/scanner.h \
	src/value/text_kind.c src/value/text_kind.h \
	src/value/value.c src/value/value.h \
	src/value/whole.c src/value/whole.h \
	src/value/whole_kind.c src/value/whole_kind.h \
	src/value/prose/lexer.c src/value/prose/lexer.h \
	src/value/prose/literal.c src/value/prose/literal.h \
	src/value/prose/passage.c src/value/prose/passage.h \
	src/value/prose/prose.c src/value/prose/prose.h \
	src/value/prose/symbols.c src/value/prose/symbols.h

# What is installed beside the program

dist_man_MANS = \
	man/puzzlebatch.1 man/puzzlebatch-test.1 man/puzzlebatch-watch.1 \
	man/puzzlebatch-formats.5 man/puzzlebatch-job.5 man/puzzlebatch-cases.7 \
	man/puzzlebatch-marking.7 man/puzzlebatch-puzzles.7
dist_doc_DATA = NEWS README.md docs/algorithms.md docs/architecture.md docs/operations.md \
	docs/performance.md docs/testing.md

nobase_dist_pkgdata_DATA = \
	config/crontab config/job.yaml config/puzzlebatch.sbatch \
	samples/README.md samples/batches.yaml samples/best-k.gnuplot samples/best-k.yaml \
	samples/best-stop.yaml samples/classroom.yaml samples/dealer.yaml samples/demo.yaml \
	samples/expected/batch-scores.csv samples/expected/benevolent.csv \
	samples/expected/best-k.csv samples/expected/best-stop.csv samples/expected/class.csv \
	samples/expected/cses2163.out samples/expected/dealer.csv \
	samples/expected/form-gradebook.csv samples/expected/gradebook.csv \
	samples/expected/homework-scores.csv samples/expected/josephus.csv \
	samples/expected/mixed.csv samples/expected/model-scores.csv \
	samples/expected/new21-large.csv samples/expected/new21.csv samples/expected/seats.csv \
	samples/expected/stand.csv samples/expected/uva11351.out samples/expected/uva1176.out \
	samples/expected/uva1452.out samples/expected/uva151.out samples/expected/uva305.out \
	samples/judge.yaml samples/marking.yaml samples/models.yaml \
	samples/queries/anthropic/medium.jsonl samples/queries/benevolent.csv \
	samples/queries/class.csv samples/queries/cses2163.in samples/queries/form.csv \
	samples/queries/homework.xlsx samples/queries/josephus.csv samples/queries/mixed.csv \
	samples/queries/new21-large.csv samples/queries/new21.csv \
	samples/queries/openai/large.jsonl samples/queries/openai/small.jsonl \
	samples/queries/replies.jsonl samples/queries/returned/S01.xlsx \
	samples/queries/returned/S02.xlsx samples/queries/returned/S03.xlsx \
	samples/queries/seats.csv samples/queries/uva11351.in samples/queries/uva1176.in \
	samples/queries/uva1452.in samples/queries/uva151.in samples/queries/uva305.in \
	samples/questions.yaml samples/stand.yaml samples/test-set.yaml samples/workbook.yaml

completiondir = $(datadir)/bash-completion/completions

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)' '$(DESTDIR)$(systemdsystemunitdir)'
	$(INSTALL_DATA) $(srcdir)/config/puzzlebatch.bash '$(DESTDIR)$(completiondir)/puzzlebatch'
	$(SED) 's|/usr/bin/env puzzlebatch|$(bindir)/puzzlebatch|; s|^Type=.*|Type=$(service_type)|' \
		$(srcdir)/config/puzzlebatch.service >'$(DESTDIR)$(systemdsystemunitdir)/puzzlebatch.service'
	chmod 644 '$(DESTDIR)$(systemdsystemunitdir)/puzzlebatch.service'

# Folders that still hold something, such as results of the samples, stay.
uninstall-hook:
	rm -f '$(DESTDIR)$(completiondir)/puzzlebatch' \
		'$(DESTDIR)$(systemdsystemunitdir)/puzzlebatch.service'
	for file in $(nobase_dist_pkgdata_DATA); do \
		(cd '$(DESTDIR)$(pkgdatadir)' && rmdir -p "$${file%/*}") 2>/dev/null || true; \
	done
	rmdir '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(docdir)' 2>/dev/null || true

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

.PHONY: bench bench-scale check-reference check-slurm fuzz
