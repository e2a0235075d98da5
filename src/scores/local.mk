noinst_LIBRARIES += libscores.a
libscores_a_CPPFLAGS = $(AM_CPPFLAGS)
scores_links = libscores.a $(marking_links)

libscores_a_SOURCES = \
	src/scores/attempts.c src/scores/attempts.h \
	src/scores/counting.c \
	src/scores/grouping.c src/scores/grouping.h \
	src/scores/ledger.c src/scores/ledger.h \
	src/scores/missing.c src/scores/missing.h \
	src/scores/scores.c src/scores/scores.h \
	src/scores/table.c src/scores/table.h
