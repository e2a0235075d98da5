noinst_LIBRARIES += libmarking.a
libmarking_a_CPPFLAGS = $(AM_CPPFLAGS) $(ISAL_CFLAGS)
marking_links = libmarking.a $(pipeline_links) $(ISAL_LIBS)

libmarking_a_SOURCES = \
	src/marking/asked.c src/marking/asked.h \
	src/marking/asks.c src/marking/asks.h \
	src/marking/asks_stage.c \
	src/marking/bank.c src/marking/bank.h \
	src/marking/claim_kind.c src/marking/claim_kind.h \
	src/marking/claims.c src/marking/claims.h \
	src/marking/edits.c src/marking/edits.h \
	src/marking/form.c src/marking/form.h \
	src/marking/grader.c src/marking/grader.h \
	src/marking/grading.c \
	src/marking/handout.c \
	src/marking/handout_file.c src/marking/handout_file.h \
	src/marking/join.c src/marking/join.h \
	src/marking/join_stage.c \
	src/marking/keys.c src/marking/keys.h \
	src/marking/list_claim.c src/marking/list_claim.h \
	src/marking/loader.c src/marking/loader.h \
	src/marking/marker.c src/marking/marker.h \
	src/marking/real_claim.c \
	src/marking/replies.c src/marking/replies.h \
	src/marking/roster.c src/marking/roster.h \
	src/marking/sender.c src/marking/sender.h \
	src/marking/service_replies.c src/marking/service_replies.h \
	src/marking/whole_claim.c \
	src/marking/wordings.c src/marking/wordings.h \
	src/marking/prose/box.c src/marking/prose/box.h \
	src/marking/prose/cursor.c src/marking/prose/cursor.h \
	src/marking/prose/lexer.c src/marking/prose/lexer.h \
	src/marking/prose/literal.c src/marking/prose/literal.h \
	src/marking/prose/markers.c src/marking/prose/markers.h \
	src/marking/prose/prose.c src/marking/prose/prose.h \
	src/marking/prose/sentence.c src/marking/prose/sentence.h \
	src/marking/prose/symbols.c src/marking/prose/symbols.h \
	src/marking/prose/thoughts.c src/marking/prose/thoughts.h \
	src/marking/prose/values.c src/marking/prose/values.h
