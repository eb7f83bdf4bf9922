tests_run_tests_SOURCES = \
	tests/eventlog_builder.c tests/eventlog_builder.h \
	tests/golden.c tests/golden.h \
	tests/random_profile.c tests/random_profile.h \
	tests/runner.c \
	tests/seeds.h \
	tests/support.c tests/support.h \
	tests/test_allocation.c \
	tests/test_area.c \
	tests/test_area_scenes.c \
	tests/test_batch.c \
	tests/test_batch_gate.c \
	tests/test_batch_inputs.c \
	tests/test_batch_ranking.c \
	tests/test_call_graphs.c \
	tests/test_causes.c \
	tests/test_cli.c \
	tests/test_combine.c \
	tests/test_cpuprofile.c \
	tests/test_detection.c \
	tests/test_diff_gate.c \
	tests/test_diff_method.c \
	tests/test_diff_repeats.c \
	tests/test_diff_scenes.c \
	tests/test_docs.c \
	tests/test_embed.c \
	tests/test_errors.c \
	tests/test_eventlog.c \
	tests/test_eventlog_import.c \
	tests/test_firefox.c \
	tests/test_flame_chart.c \
	tests/test_flame_scenes.c \
	tests/test_folded.c \
	tests/test_ghc_json.c \
	tests/test_ghc_text.c \
	tests/test_ghc_totals.c \
	tests/test_heap.c \
	tests/test_heapprofile.c \
	tests/test_jfr.c \
	tests/test_json_scan.c \
	tests/test_latency.c \
	tests/test_latency_layout.c \
	tests/test_layout.c \
	tests/test_library.c \
	tests/test_limits.c \
	tests/test_model.c \
	tests/test_names.c \
	tests/test_palette.c \
	tests/test_perf.c \
	tests/test_pictures.c \
	tests/test_pprof.c \
	tests/test_reports.c \
	tests/test_script.c \
	tests/test_shapes.c \
	tests/test_sink.c \
	tests/test_source_url.c \
	tests/test_speedscope.c \
	tests/test_spellings.c \
	tests/test_symbol.c \
	tests/test_text_views.c \
	tests/test_timeline.c \
	tests/test_timeline_layout.c \
	tests/test_trace_export.c \
	tests/test_trace_import.c \
	tests/test_tracers.c \
	tests/test_trend.c \
	tests/test_vectors.c \
	tests/test_views.c
