check_PROGRAMS = tests/run-tests
tests_run_tests_SOURCES = \
	tests/random_profile.c tests/random_profile.h \
	tests/golden.c tests/golden.h \
	tests/test_diff_scenes.c \
	tests/test_flame_scenes.c \
	tests/runner.c \
	tests/support.c tests/support.h \
	tests/test_batch.c \
	tests/test_cli.c \
	tests/test_combine.c \
	tests/test_docs.c \
	tests/test_folded.c \
	tests/test_ghc_json.c \
	tests/test_ghc_text.c \
	tests/test_layout.c \
	tests/test_library.c \
	tests/test_limits.c \
	tests/test_palette.c \
	tests/test_pictures.c \
	tests/test_reports.c \
	tests/test_views.c \
	src/cli/aliases.c
tests_run_tests_CPPFLAGS = $(AM_CPPFLAGS) $(CUNIT_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
tests_run_tests_LDADD = libapi.la libcore.la $(CUNIT_LIBS)
EXTRA_DIST += tests/data tests/golden tests/exports.txt tests/valgrind.supp tests/fuzz/run tests/fuzz/seeds tests/leaks.supp

# Run directly, not through automake's harness, so that each failure shows where it happens.
check-local: $(check_PROGRAMS) $(bin_PROGRAMS) $(lib_LTLIBRARIES)
	tests/run-tests

# Needs clang, so it is built only when asked for.
EXTRA_PROGRAMS += tests/fuzz/target
tests_fuzz_target_SOURCES = tests/fuzz/target.c
tests_fuzz_target_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE_DIR='"$(abs_srcdir)"'
tests_fuzz_target_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_target_LDADD = libcore.la

# The program, for a build with ThreadSanitizer.
EXTRA_PROGRAMS += tests/flamefold-tsan
tests_flamefold_tsan_SOURCES = $(flamefold_SOURCES) tests/tsan_glib.c
tests_flamefold_tsan_LDFLAGS = -Wl,--wrap=g_mutex_lock,--wrap=g_mutex_unlock \
	-Wl,--wrap=g_async_queue_push,--wrap=g_async_queue_pop,--wrap=g_async_queue_try_pop
tests_flamefold_tsan_LDADD = libcore.la
