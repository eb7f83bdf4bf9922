libcore_la_SOURCES += \
	src/import/clock.c src/import/clock.h \
	src/import/command.c src/import/command.h \
	src/import/contents.c src/import/contents.h \
	src/import/decimal.c src/import/decimal.h \
	src/import/document.c src/import/document.h \
	src/import/embedded.c \
	src/import/files.c src/import/files.h \
	src/import/firefox/firefox.c \
	src/import/firefox/symbols.c src/import/firefox/symbols.h \
	src/import/firefox/tables.c src/import/firefox/tables.h \
	src/import/folded/folded.c \
	src/import/folded/stack.c src/import/folded/stack.h \
	src/import/format.h \
	src/import/formats.c \
	src/import/ghc/band_names.c src/import/ghc/band_names.h \
	src/import/ghc/band_stacks.c \
	src/import/ghc/censuses.c \
	src/import/ghc/cost_centres.c src/import/ghc/cost_centres.h \
	src/import/ghc/estimate.c src/import/ghc/estimate.h \
	src/import/ghc/eventlog.c \
	src/import/ghc/flat.c src/import/ghc/flat.h \
	src/import/ghc/ghc.c src/import/ghc/ghc.h \
	src/import/ghc/header.c src/import/ghc/header.h \
	src/import/ghc/hp.c \
	src/import/ghc/json.c \
	src/import/ghc/json_text.c src/import/ghc/json_text.h \
	src/import/ghc/log_parts.h \
	src/import/ghc/row.c src/import/ghc/row.h \
	src/import/ghc/samples.c \
	src/import/ghc/text.c src/import/ghc/text.h \
	src/import/ghc/tree.c src/import/ghc/tree.h \
	src/import/graph/budget.c src/import/graph/budget.h \
	src/import/graph/callgrind.c \
	src/import/graph/callgrind_header.c src/import/graph/callgrind_header.h \
	src/import/graph/components.c src/import/graph/components.h \
	src/import/graph/estimate.c src/import/graph/estimate.h \
	src/import/graph/fidelity.c src/import/graph/fidelity.h \
	src/import/graph/graph.c src/import/graph/graph.h \
	src/import/graph/loops.c src/import/graph/loops.h \
	src/import/graph/marshal.c src/import/graph/marshal.h \
	src/import/graph/pstats.c \
	src/import/graph/routes.c src/import/graph/routes.h \
	src/import/heap/collector.c src/import/heap/collector.h \
	src/import/heap/massif.c \
	src/import/import.c src/import/import.h \
	src/import/jfr/allocations.c src/import/jfr/allocations.h \
	src/import/jfr/chunk.c src/import/jfr/chunk.h \
	src/import/jfr/event.c src/import/jfr/event.h \
	src/import/jfr/file.c src/import/jfr/file.h \
	src/import/jfr/jfr.c \
	src/import/jfr/old_objects.c src/import/jfr/old_objects.h \
	src/import/jfr/stacks.c src/import/jfr/stacks.h \
	src/import/jfr/value.c src/import/jfr/value.h \
	src/import/json_keys.c src/import/json_keys.h \
	src/import/options.h \
	src/import/own/languages.c src/import/own/languages.h \
	src/import/own/libraries.c src/import/own/libraries.h \
	src/import/own/own.c src/import/own/own.h \
	src/import/perf/data.c \
	src/import/perf/events.c src/import/perf/events.h \
	src/import/perf/line.c src/import/perf/line.h \
	src/import/perf/perf.c src/import/perf/perf.h \
	src/import/perf/stack.c src/import/perf/stack.h \
	src/import/pprof/pprof.c \
	src/import/pprof/tables.c src/import/pprof/tables.h \
	src/import/pprof/wire.c src/import/pprof/wire.h \
	src/import/refusals.c src/import/refusals.h \
	src/import/selection.c src/import/selection.h \
	src/import/sink.c src/import/sink.h \
	src/import/skipped.c src/import/skipped.h \
	src/import/speedscope/speedscope.c \
	src/import/speedscope/thread.c src/import/speedscope/thread.h \
	src/import/stack_table.c src/import/stack_table.h \
	src/import/symbols/path.c src/import/symbols/path.h \
	src/import/symbols/split.c src/import/symbols/split.h \
	src/import/symbols/symbol.c src/import/symbols/symbol.h \
	src/import/thread_title.c src/import/thread_title.h \
	src/import/trace/events.c src/import/trace/events.h \
	src/import/trace/recordings.c src/import/trace/recordings.h \
	src/import/trace/samples.c src/import/trace/samples.h \
	src/import/trace/spans.c src/import/trace/spans.h \
	src/import/trace/store.c src/import/trace/store.h \
	src/import/trace/trace.c \
	src/import/tracers/bpftrace.c \
	src/import/tracers/dtrace.c \
	src/import/tracers/entry.c src/import/tracers/entry.h \
	src/import/v8/cpuprofile.c \
	src/import/v8/frame.c src/import/v8/frame.h \
	src/import/v8/heapprofile.c \
	src/import/v8/nodes.c src/import/v8/nodes.h \
	src/import/v8/scan_frame.c src/import/v8/scan_frame.h
