noinst_LIBRARIES += libbase.a
libbase_a_CPPFLAGS = $(AM_CPPFLAGS)
base_links = libbase.a $(GMP_LIBS) $(UNISTRING_LIBS)

libbase_a_SOURCES = \
	src/base/bits.h \
	src/base/braces.c src/base/braces.h \
	src/base/buffer.c src/base/buffer.h \
	src/base/clock.h \
	src/base/deputy.c src/base/deputy.h \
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
	src/base/part.c src/base/part.h \
	src/base/path.c src/base/path.h \
	src/base/pattern.c src/base/pattern.h \
	src/base/processors.c src/base/processors.h \
	src/base/search.c src/base/search.h \
	src/base/shell_words.c src/base/shell_words.h \
	src/base/text.c src/base/text.h \
	src/base/unicode.c src/base/unicode.h \
	src/base/whole.c src/base/whole.h \
	src/base/wide.h \
	src/base/word.h
