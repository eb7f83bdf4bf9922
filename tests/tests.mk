check_PROGRAMS = tests/run-tests
include tests/files.mk
tests_run_tests_SOURCES += src/cli/aliases.c
tests_run_tests_CPPFLAGS = $(AM_CPPFLAGS) $(CUNIT_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
tests_run_tests_LDFLAGS = -Wl,--wrap=g_try_realloc_n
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
	-Wl,--wrap=g_once_init_enter,--wrap=g_once_init_leave \
	-Wl,--wrap=g_async_queue_push,--wrap=g_async_queue_pop,--wrap=g_async_queue_try_pop
tests_flamefold_tsan_LDADD = libcore.la
