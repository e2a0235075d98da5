noinst_LIBRARIES += libstore.a
libstore_a_CPPFLAGS = $(AM_CPPFLAGS)
store_links = libstore.a $(io_links)

libstore_a_SOURCES = \
	src/store/access_list.c src/store/access_list.h \
	src/store/audience.c src/store/audience.h \
	src/store/backup.c src/store/backup.h \
	src/store/cached_scores.c src/store/cached_scores.h \
	src/store/commit.c src/store/commit.h \
	src/store/family.c src/store/family.h \
	src/store/leftovers.c src/store/leftovers.h \
	src/store/note.c src/store/note.h \
	src/store/overwrite.c src/store/overwrite.h \
	src/store/parts.c src/store/parts.h \
	src/store/permissions.c src/store/permissions.h \
	src/store/record.c src/store/record.h \
	src/store/replacement.c src/store/replacement.h \
	src/store/results.c src/store/results.h \
	src/store/standing.c src/store/standing.h \
	src/store/state.c src/store/state.h \
	src/store/sweep.c src/store/sweep.h
