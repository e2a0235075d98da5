noinst_LIBRARIES += libjob.a
libjob_a_CPPFLAGS = $(AM_CPPFLAGS) $(YAML_CFLAGS)
job_links = libjob.a $(io_links) $(YAML_LIBS)

libjob_a_SOURCES = \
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
	src/job/task.c src/job/task.h
