noinst_LIBRARIES += libbinding.a
libbinding_a_CPPFLAGS = $(AM_CPPFLAGS)
binding_links = libbinding.a $(job_links)

libbinding_a_SOURCES = \
	src/binding/arguments.c src/binding/arguments.h \
	src/binding/choice.c src/binding/choice.h \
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
	src/binding/table_walk.c src/binding/table_walk.h
