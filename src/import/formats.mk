# Other languages' formats, read and written.
libcore_la_SOURCES += \
	src/import/clock.c src/import/clock.h \
	src/import/cpuprofile.c \
	src/import/formats.c \
	src/import/json_keys.c src/import/json_keys.h \
	src/import/perf.c \
	src/import/perf_line.c src/import/perf_line.h \
	src/import/perf_stack.c src/import/perf_stack.h \
	src/import/pprof.c \
	src/import/pprof_wire.c src/import/pprof_wire.h \
	src/import/speedscope.c \
	src/import/symbol.c src/import/symbol.h \
	src/import/symbol_path.c src/import/symbol_path.h \
	src/import/symbol_split.c src/import/symbol_split.h \
	src/profile/short_name.c src/profile/short_name.h \
	src/report/export.h \
	src/report/pprof.c \
	src/report/speedscope.c

tests_run_tests_SOURCES += \
	tests/test_cpuprofile.c \
	tests/test_perf.c \
	tests/test_pprof.c \
	tests/test_speedscope.c \
	tests/test_symbol.c

pprof_generated = src/import/pprof.pb-c.c src/import/pprof.pb-c.h
nodist_libcore_la_SOURCES += $(pprof_generated)
BUILT_SOURCES += $(pprof_generated)
CLEANFILES += $(pprof_generated)
EXTRA_DIST += src/import/pprof.proto

# One run writes both files, so the header waits for the source instead of racing it.
src/import/pprof.pb-c.c: $(srcdir)/src/import/pprof.proto
	$(AM_V_GEN)$(MKDIR_P) src/import && \
	$(PROTOC_C) --proto_path=$(srcdir)/src --c_out=src $(srcdir)/src/import/pprof.proto
src/import/pprof.pb-c.h: src/import/pprof.pb-c.c
	@test -f $@ || { rm -f src/import/pprof.pb-c.c && $(MAKE) $(AM_MAKEFLAGS) src/import/pprof.pb-c.c; }
