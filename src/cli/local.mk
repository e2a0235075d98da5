noinst_LIBRARIES += libcli.a
libcli_a_CPPFLAGS = $(AM_CPPFLAGS) $(SYSTEMD_CFLAGS)
cli_links = libcli.a $(tester_links) $(SYSTEMD_LIBS)

libcli_a_SOURCES = \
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
	src/cli/status.c \
	src/cli/test.c \
	src/cli/watch.c
