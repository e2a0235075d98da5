noinst_LIBRARIES += libpipeline.a
libpipeline_a_CPPFLAGS = $(AM_CPPFLAGS)
pipeline_links = libpipeline.a $(binding_links)

libpipeline_a_SOURCES = \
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
	src/pipeline/stage.h
