noinst_LIBRARIES += libio.a
libio_a_CPPFLAGS = $(AM_CPPFLAGS) $(ISAL_CFLAGS) $(YAJL_CFLAGS) $(EXPAT_CFLAGS) \
	$(LIBZIP_CFLAGS)
io_links = libio.a $(solver_links) $(CSV_LIBS) $(ISAL_LIBS) $(YAJL_LIBS) $(EXPAT_LIBS) \
	$(LIBZIP_LIBS) $(XLSXWRITER_LIBS)

libio_a_SOURCES = \
	src/io/cell_number.c src/io/cell_number.h \
	src/io/doubles.c src/io/doubles.h \
	src/io/expression.c src/io/expression.h \
	src/io/format.h \
	src/io/formats.c src/io/formats.h \
	src/io/json_string.c src/io/json_string.h \
	src/io/likeness.c src/io/likeness.h \
	src/io/outcome.c src/io/outcome.h \
	src/io/read_ahead.c src/io/read_ahead.h \
	src/io/reader.c src/io/reader.h \
	src/io/real.c src/io/real.h \
	src/io/rows.c src/io/rows.h \
	src/io/scan.c src/io/scan.h \
	src/io/summary.c src/io/summary.h \
	src/io/verdict.h \
	src/io/writer.c src/io/writer.h \
	src/io/csv/cells.c src/io/csv/cells.h \
	src/io/csv/reader.c \
	src/io/csv/record.c src/io/csv/record.h \
	src/io/csv/stray_quotes.c src/io/csv/stray_quotes.h \
	src/io/csv/writer.c src/io/csv/writer.h \
	src/io/grid/conditions.c src/io/grid/conditions.h \
	src/io/grid/cursor.c src/io/grid/cursor.h \
	src/io/grid/grid.h \
	src/io/grid/reader.c src/io/grid/reader.h \
	src/io/grid/sample.c src/io/grid/sample.h \
	src/io/grid/walk.c src/io/grid/walk.h \
	src/io/jsonl/batch_result.c src/io/jsonl/batch_result.h \
	src/io/jsonl/mask.c src/io/jsonl/mask.h \
	src/io/jsonl/member.h \
	src/io/jsonl/object.c src/io/jsonl/object.h \
	src/io/jsonl/reader.c \
	src/io/jsonl/shapes.c src/io/jsonl/shapes.h \
	src/io/jsonl/trails.c src/io/jsonl/trails.h \
	src/io/jsonl/writer.c src/io/jsonl/writer.h \
	src/io/judge/field.c src/io/judge/field.h \
	src/io/judge/line.c src/io/judge/line.h \
	src/io/judge/reader.c \
	src/io/judge/words.c src/io/judge/words.h \
	src/io/judge/writer.c src/io/judge/writer.h \
	src/io/stream/gunzip.c src/io/stream/gunzip.h \
	src/io/stream/gzip.c src/io/stream/gzip.h \
	src/io/stream/input.c src/io/stream/input.h \
	src/io/stream/sink.c src/io/stream/sink.h \
	src/io/xlsx/archive.c src/io/xlsx/archive.h \
	src/io/xlsx/area.h \
	src/io/xlsx/cell.c src/io/xlsx/cell.h \
	src/io/xlsx/look.c src/io/xlsx/look.h \
	src/io/xlsx/member.c src/io/xlsx/member.h \
	src/io/xlsx/merges.c src/io/xlsx/merges.h \
	src/io/xlsx/packed.h \
	src/io/xlsx/readback.c src/io/xlsx/readback.h \
	src/io/xlsx/reader.c \
	src/io/xlsx/sheet.c src/io/xlsx/sheet.h \
	src/io/xlsx/stored.c src/io/xlsx/stored.h \
	src/io/xlsx/workbook.c src/io/xlsx/workbook.h \
	src/io/xlsx/writer.c src/io/xlsx/writer.h \
	src/io/xlsx/xml.c src/io/xlsx/xml.h
