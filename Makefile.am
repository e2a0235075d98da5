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
	src/base/numeral.c src/base/numeral.h \
	src/base/packing.h \
	src/base/path.c src/base/path.h \
	src/base/pattern.c src/base/pattern.h \
	src/base/processors.c src/base/processors.h \
	src/base/search.c src/base/search.h \
	src/base/text.c src/base/text.h \
	src/base/unicode.c src/base/unicode.h \
	src/base/whole.c src/base/whole.h \
	src/base/wide.h \
	src/base/word.h \
	src/binding/arguments.c src/binding/arguments.h \
	src/binding/columns.c src/binding/columns.h \
	src/binding/field_order.c src/binding/field_order.h \
	src/binding/header.c src/binding/header.h \
	src/binding/likely_query.c src/binding/likely_query.h \
	src/binding/match.c src/binding/match.h \
	src/binding/matcher.c src/binding/matcher.h \
	src/binding/members.c src/binding/members.h \
	src/binding/mixed.c src/binding/mixed.h \
	src/binding/near_names.c src/binding/near_names.h \
	src/binding/opening.c src/binding/opening.h \
	src/binding/parameters.c src/binding/parameters.h \
	src/binding/result_columns.c src/binding/result_columns.h \
	src/binding/second_header.c src/binding/second_header.h \
	src/binding/sheets.c src/binding/sheets.h \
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
	src/engine/engine.c src/engine/engine.h \
	src/engine/idle_parameters.c \
	src/engine/list.c src/engine/list.h \
	src/engine/row_ids.c \
	src/io/cell_number.c src/io/cell_number.h \
	src/io/doubles.c src/io/doubles.h \
	src/io/expression.c src/io/expression.h \
	src/io/format.h \
	src/io/formats.c src/io/formats.h \
	src/io/json_string.c src/io/json_string.h \
	src/io/likeness.c src/io/likeness.h \
	src/io/outcome.c src/io/outcome.h \
	src/io/reader.c src/io/reader.h \
	src/io/real.c src/io/real.h \
	src/io/rows.c src/io/rows.h \
	src/io/scan.c src/io/scan.h \
	src/io/summary.c src/io/summary.h \
	src/io/verdict.h \
	src/io/writer.c src/io/writer.h \
	src/io/csv/cells.c src/io/csv/cells.h \
	src/io/csv/reader.c \
	src/io/csv/record.c src/io/csv/record.h \
	src/io/csv/stray_quotes.c src/io/csv/stray_quotes.h \
	src/io/csv/writer.c src/io/csv/writer.h \
	src/io/grid/conditions.c src/io/grid/conditions.h \
	src/io/grid/cursor.c src/io/grid/cursor.h \
	src/io/grid/grid.h \
	src/io/grid/reader.c src/io/grid/reader.h \
	src/io/grid/sample.c src/io/grid/sample.h \
	src/io/grid/walk.c src/io/grid/walk.h \
	src/io/jsonl/mask.c src/io/jsonl/mask.h \
	src/io/jsonl/member.h \
	src/io/jsonl/object.c src/io/jsonl/object.h \
	src/io/jsonl/reader.c \
	src/io/jsonl/trails.c src/io/jsonl/trails.h \
	src/io/jsonl/writer.c src/io/jsonl/writer.h \
	src/io/judge/field.c src/io/judge/field.h \
	src/io/judge/line.c src/io/judge/line.h \
	src/io/judge/reader.c \
	src/io/judge/words.c src/io/judge/words.h \
	src/io/judge/writer.c src/io/judge/writer.h \
	src/io/stream/gunzip.c src/io/stream/gunzip.h \
	src/io/stream/input.c src/io/stream/input.h \
	src/io/stream/sink.c src/io/stream/sink.h \
	src/io/xlsx/archive.c src/io/xlsx/archive.h \
	src/io/xlsx/area.h \
	src/io/xlsx/cell.c src/io/xlsx/cell.h \
	src/io/xlsx/look.c src/io/xlsx/look.h \
	src/io/xlsx/merges.c src/io/xlsx/merges.h \
	src/io/xlsx/packed.h \
	src/io/xlsx/readback.c src/io/xlsx/readback.h \
	src/io/xlsx/reader.c \
	src/io/xlsx/sheet.c src/io/xlsx/sheet.h \
	src/io/xlsx/stored.c src/io/xlsx/stored.h \
	src/io/xlsx/workbook.c src/io/xlsx/workbook.h \
	src/io/xlsx/writer.c src/io/xlsx/writer.h \
	src/io/xlsx/xml.c src/io/xlsx/xml.h \
	src/job/advice.c src/job/advice.h \
	src/job/answers.c src/job/answers.h \
	src/job/asking.c src/job/asking.h \
	src/job/columns.c src/job/columns.h \
	src/job/document.c src/job/document.h \
	src/job/files.c src/job/files.h \
	src/job/grid.c src/job/grid.h \
	src/job/idle_keys.c src/job/idle_keys.h \
	src/job/input.c src/job/input.h \
	src/job/job.c src/job/job.h \
	src/job/keys.c src/job/keys.h \
	src/job/line_answers.c src/job/line_answers.h \
	src/job/marking.c src/job/marking.h \
	src/job/mixed.c src/job/mixed.h \
	src/job/node.c src/job/node.h \
	src/job/parameters.c src/job/parameters.h \
	src/job/reader.h \
	src/job/reading.c src/job/reading.h \
	src/job/row_answers.c src/job/row_answers.h \
	src/job/settings.c src/job/settings.h \
	src/job/sum.c src/job/sum.h \
	src/job/task.c src/job/task.h \
	src/marking/asked.c src/marking/asked.h \
	src/marking/bank.c src/marking/bank.h \
	src/marking/claim_kind.c src/marking/claim_kind.h \
	src/marking/claims.c src/marking/claims.h \
	src/marking/edits.c src/marking/edits.h \
	src/marking/form.c src/marking/form.h \
	src/marking/grader.c src/marking/grader.h \
	src/marking/grading.c \
	src/marking/handout.c \
	src/marking/join.c src/marking/join.h \
	src/marking/join_stage.c \
	src/marking/keys.c src/marking/keys.h \
	src/marking/list_claim.c src/marking/list_claim.h \
	src/marking/loader.c src/marking/loader.h \
	src/marking/real_claim.c \
	src/marking/replies.c src/marking/replies.h \
	src/marking/whole_claim.c \
	src/marking/wordings.c src/marking/wordings.h \
	src/marking/prose/lexer.c src/marking/prose/lexer.h \
	src/marking/prose/literal.c src/marking/prose/literal.h \
	src/marking/prose/passage.c src/marking/prose/passage.h \
	src/marking/prose/prose.c src/marking/prose/prose.h \
	src/marking/prose/symbols.c src/marking/prose/symbols.h \
	src/pipeline/answerer.c src/pipeline/answerer.h \
	src/pipeline/batch.c src/pipeline/batch.h \
	src/pipeline/chain.c src/pipeline/chain.h \
	src/pipeline/context.h \
	src/pipeline/delivery.c src/pipeline/delivery.h \
	src/pipeline/piece.c src/pipeline/piece.h \
	src/pipeline/pipeline.c src/pipeline/pipeline.h \
	src/pipeline/query_sources.c \
	src/pipeline/scheduler.c src/pipeline/scheduler.h \
	src/pipeline/source.h \
	src/pipeline/stage.h \
	src/run/ageing.c src/run/ageing.h \
	src/run/attempt.c src/run/attempt.h \
	src/run/cleanup.c src/run/cleanup.h \
	src/run/destinations.c src/run/destinations.h \
	src/run/failures.c src/run/failures.h \
	src/run/feeding.c src/run/feeding.h \
	src/run/guard.c src/run/guard.h \
	src/run/job_check.c src/run/job_check.h \
	src/run/listing.c src/run/listing.h \
	src/run/notifier.c src/run/notifier.h \
	src/run/pass.c src/run/pass.h \
	src/run/path_set.c src/run/path_set.h \
	src/run/paths.c src/run/paths.h \
	src/run/placeholders.c src/run/placeholders.h \
	src/run/plan.c src/run/plan.h \
	src/run/preflight.c src/run/preflight.h \
	src/run/questions.c src/run/questions.h \
	src/run/report.c src/run/report.h \
	src/run/share.h \
	src/run/table.c src/run/table.h \
	src/run/watch.c src/run/watch.h \
	src/scores/counting.c \
	src/scores/grouping.c src/scores/grouping.h \
	src/scores/missing.c src/scores/missing.h \
	src/scores/scores.c src/scores/scores.h \
	src/scores/table.c src/scores/table.h \
	src/solver/memo.c src/solver/memo.h \
	src/solver/puzzle.c src/solver/puzzle.h \
	src/solver/puzzle_list.c \
	src/solver/query.c \
	src/solver/solver.h \
	src/solver/draws/best_k.c src/solver/draws/best_k.h \
	src/solver/draws/cards.c src/solver/draws/cards.h \
	src/solver/draws/cards_duel.c src/solver/draws/cards_duel.h \
	src/solver/draws/cards_subsets.c src/solver/draws/cards_subsets.h \
	src/solver/draws/cards_walk.c src/solver/draws/cards_walk.h \
	src/solver/draws/deck.c src/solver/draws/deck.h \
	src/solver/draws/dice.c src/solver/draws/dice.h \
	src/solver/draws/dice_best_k.c src/solver/draws/dice_best_k.h \
	src/solver/draws/dice_cut.c src/solver/draws/dice_cut.h \
	src/solver/draws/dice_fair.c src/solver/draws/dice_fair.h \
	src/solver/draws/dice_flow.c src/solver/draws/dice_flow.h \
	src/solver/draws/dice_joint.c src/solver/draws/dice_joint.h \
	src/solver/draws/dice_leap.c src/solver/draws/dice_leap.h \
	src/solver/draws/dice_play.c src/solver/draws/dice_play.h \
	src/solver/draws/distribution.c src/solver/draws/distribution.h \
	src/solver/draws/draws.c src/solver/draws/draws.h \
	src/solver/draws/duel.c src/solver/draws/duel.h \
	src/solver/draws/estimates.c src/solver/draws/estimates.h \
	src/solver/draws/faces.c src/solver/draws/faces.h \
	src/solver/draws/game.c src/solver/draws/game.h \
	src/solver/draws/hands.c src/solver/draws/hands.h \
	src/solver/draws/joint.c src/solver/draws/joint.h \
	src/solver/draws/lengths.c src/solver/draws/lengths.h \
	src/solver/draws/odds.c src/solver/draws/odds.h \
	src/solver/draws/percentiles.c src/solver/draws/percentiles.h \
	src/solver/draws/plain_best_k.c src/solver/draws/plain_best_k.h \
	src/solver/draws/rises.c src/solver/draws/rises.h \
	src/solver/draws/tournament.c src/solver/draws/tournament.h \
	src/solver/draws/zeros.c src/solver/draws/zeros.h \
	src/solver/josephus/benevolent.c src/solver/josephus/benevolent.h \
	src/solver/josephus/josephus.c src/solver/josephus/josephus.h \
	src/solver/josephus/leap.c src/solver/josephus/leap.h \
	src/solver/josephus/nodes.h \
	src/solver/josephus/order.c src/solver/josephus/order.h \
	src/solver/josephus/path.c src/solver/josephus/path.h \
	src/solver/josephus/place.h \
	src/solver/josephus/sharing.c src/solver/josephus/sharing.h \
	src/solver/josephus/spared.c src/solver/josephus/spared.h \
	src/solver/new21/fast.c src/solver/new21/fast.h \
	src/solver/new21/fraction.c src/solver/new21/fraction.h \
	src/solver/new21/game.h \
	src/solver/new21/new21.c src/solver/new21/new21.h \
	src/solver/new21/precise.c src/solver/new21/precise.h \
	src/solver/new21/table.c src/solver/new21/table.h \
	src/solver/puzzles/benevolent.c \
	src/solver/puzzles/chart.c src/solver/puzzles/chart.h \
	src/solver/puzzles/draws.c \
	src/solver/puzzles/draws_charts.c src/solver/puzzles/draws_charts.h \
	src/solver/puzzles/draws_setting.c src/solver/puzzles/draws_setting.h \
	src/solver/puzzles/faces_in_words.c src/solver/puzzles/faces_in_words.h \
	src/solver/puzzles/josephus.c \
	src/solver/puzzles/new21.c \
	src/solver/puzzles/page.c src/solver/puzzles/page.h \
	src/solver/puzzles/questions.c src/solver/puzzles/questions.h \
	src/solver/real/ball.c src/solver/real/ball.h \
	src/solver/real/convolution.c src/solver/real/convolution.h \
	src/solver/real/floats.c src/solver/real/floats.h \
	src/solver/real/rounding.c src/solver/real/rounding.h \
	src/solver/real/spread.c src/solver/real/spread.h \
	src/solver/value/argument.c \
	src/solver/value/decimal.c src/solver/value/decimal.h \
	src/solver/value/die.c src/solver/value/die.h \
	src/solver/value/die_notation.c src/solver/value/die_notation.h \
	src/solver/value/face.h \
	src/solver/value/hand.c src/solver/value/hand.h \
	src/solver/value/list.c \
	src/solver/value/scanner.c src/solver/value/scanner.h \
	src/solver/value/value.c \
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
	src/tester/trial.c src/tester/trial.h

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
