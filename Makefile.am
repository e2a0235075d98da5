AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(GMP_CFLAGS) $(CMOCKA_CFLAGS)
# The error bounds in src/solver/real/ball.h hold only if the compiler fuses no operations.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off \
	-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wwrite-strings \
	-Wstrict-prototypes -Wmissing-prototypes
if WERROR
AM_CFLAGS += -Werror
endif
ARFLAGS = cr

# Each layer is an archive. NAME_links has it, the layers below it and the libraries of them all.
noinst_LIBRARIES =
include src/base/local.mk
include src/solver/local.mk
include src/io/local.mk
include src/job/local.mk
include src/binding/local.mk
include src/pipeline/local.mk
include src/marking/local.mk
include src/scores/local.mk
include src/engine/local.mk
include src/store/local.mk
include src/run/local.mk
include src/tester/local.mk
include src/cli/local.mk

bin_PROGRAMS = puzzlebatch
puzzlebatch_SOURCES = src/cli/main.c
puzzlebatch_LDADD = $(cli_links)

# What is installed beside the program

noinst_PROGRAMS = tools/schema
tools_schema_SOURCES = tools/schema.c
tools_schema_LDADD = $(job_links)
pkgdata_DATA = job.schema.json

job.schema.json: tools/schema$(EXEEXT)
	$(AM_V_GEN)tools/schema >$@.tmp && mv $@.tmp $@

dist_man_MANS = \
	man/puzzlebatch.1 man/puzzlebatch-test.1 man/puzzlebatch-watch.1 \
	man/puzzlebatch-formats.5 man/puzzlebatch-job.5 man/puzzlebatch-cases.7 \
	man/puzzlebatch-marking.7 man/puzzlebatch-puzzles.7
dist_doc_DATA = NEWS README.md docs/algorithms.md docs/architecture.md docs/operations.md \
	docs/performance.md docs/testing.md

nobase_dist_pkgdata_SCRIPTS = config/puzzlebatch.sbatch
nobase_dist_pkgdata_DATA = \
	config/crontab config/job.yaml \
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
	samples/queries/benevolent.csv \
	samples/queries/class.csv samples/queries/cses2163.in samples/queries/form.csv \
	samples/queries/homework.xlsx samples/queries/josephus.csv samples/queries/mixed.csv \
	samples/queries/new21-large.csv samples/queries/new21.csv \
	samples/queries/runs/large/results.jsonl samples/queries/runs/medium/results.jsonl \
	samples/queries/runs/medium/retries.jsonl samples/queries/runs/small/results.jsonl \
	samples/queries/replies.jsonl samples/queries/returned/S01.xlsx \
	samples/queries/returned/S02.xlsx samples/queries/returned/S03.xlsx \
	samples/queries/seats.csv samples/queries/uva11351.in samples/queries/uva1176.in \
	samples/queries/uva1452.in samples/queries/uva151.in samples/queries/uva305.in \
	samples/questions.yaml samples/stand.yaml samples/test-set.yaml samples/workbook.yaml

bashdir = $(datadir)/bash-completion/completions
fishdir = $(datadir)/fish/vendor_completions.d
zshdir = $(datadir)/zsh/site-functions
renamed_files = '$(DESTDIR)$(bashdir)/puzzlebatch' '$(DESTDIR)$(fishdir)/puzzlebatch.fish' \
	'$(DESTDIR)$(zshdir)/_puzzlebatch' '$(DESTDIR)$(systemdsystemunitdir)/puzzlebatch.service'

# The sources name the paths of the default prefix, and link to one another as they lie here.
locate = $(SED) -i \
	-e 's|/usr/local/share/puzzlebatch|$(pkgdatadir)|g; s|/usr/local/share/doc/puzzlebatch|$(docdir)|g' \
	-e 's|/usr/local/share/bash-completion/completions|$(bashdir)|' \
	-e 's|/usr/local/lib/systemd/system|$(systemdsystemunitdir)|' \
	-e 's|^PATH=/usr/local/bin:|PATH=$(bindir):|; s|^PATH=/usr/bin:/usr/bin:|PATH=/usr/bin:|' \
	-e 's|/usr/bin/env puzzlebatch|$(bindir)/puzzlebatch|; s|^Type=.*|Type=$(service_type)|' \
	-e 's|](docs/|](|g; s|](samples/|]($(pkgdatadir)/samples/|g; s|](config/|]($(pkgdatadir)/config/|g'

install-data-hook:
	$(MKDIR_P) '$(DESTDIR)$(bashdir)' '$(DESTDIR)$(fishdir)' '$(DESTDIR)$(zshdir)' \
		'$(DESTDIR)$(systemdsystemunitdir)'
	$(INSTALL_DATA) $(srcdir)/config/puzzlebatch.bash '$(DESTDIR)$(bashdir)/puzzlebatch'
	$(INSTALL_DATA) $(srcdir)/config/puzzlebatch.fish '$(DESTDIR)$(fishdir)'
	$(INSTALL_DATA) $(srcdir)/config/puzzlebatch.zsh '$(DESTDIR)$(zshdir)/_puzzlebatch'
	$(INSTALL_DATA) $(srcdir)/config/puzzlebatch.service '$(DESTDIR)$(systemdsystemunitdir)'
	$(locate) $(renamed_files) '$(DESTDIR)$(pkgdatadir)'/config/crontab \
		'$(DESTDIR)$(pkgdatadir)'/config/job.yaml '$(DESTDIR)$(docdir)'/README.md \
		'$(DESTDIR)$(docdir)'/operations.md
	for page in $(dist_man_MANS); do \
		$(locate) '$(DESTDIR)$(mandir)'/"man$${page##*.}/$${page##*/}" || exit; \
	done

# Folders that still hold something, such as results of the samples, stay.
uninstall-hook:
	rm -f $(renamed_files)
	for file in $(nobase_dist_pkgdata_DATA); do \
		(cd '$(DESTDIR)$(pkgdatadir)' && rmdir -p "$${file%/*}") 2>/dev/null || true; \
	done
	rmdir '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(docdir)' 2>/dev/null || true

EXTRA_DIST = bootstrap bench/compare.sh bench/details bench/games bench/peers bench/scale \
	config/puzzlebatch.bash config/puzzlebatch.fish config/puzzlebatch.service config/puzzlebatch.zsh \
	debian/changelog debian/control debian/rules debian/source/format

include tests/local.mk

# Benchmarks

EXTRA_PROGRAMS = bench/generate bench/baseline
bench_generate_SOURCES = bench/generate.c tests/support/random.h
bench_generate_LDADD =
bench_baseline_SOURCES = bench/baseline.c
bench_baseline_LDADD = $(CSV_LIBS)

bench: puzzlebatch bench/generate bench/baseline
	$(abs_srcdir)/bench/peers '$(ONLY)'

bench-details: puzzlebatch bench/generate bench/baseline
	$(abs_srcdir)/bench/details '$(ONLY)'

bench-games: puzzlebatch
	$(srcdir)/bench/games

bench-scale: puzzlebatch bench/generate
	$(srcdir)/bench/scale

CLEANFILES = $(EXTRA_PROGRAMS) job.schema.json

clean-local:
	rm -rf bench-data fuzzing

.PHONY: bench bench-details bench-games bench-scale check-reference check-slurm fuzz layers print-layers
