noinst_LIBRARIES += libengine.a
libengine_a_CPPFLAGS = $(AM_CPPFLAGS)
engine_links = libengine.a $(scores_links)

libengine_a_SOURCES = \
	src/engine/engine.c src/engine/engine.h \
	src/engine/idle_parameters.c \
	src/engine/list.c src/engine/list.h \
	src/engine/row_ids.c
