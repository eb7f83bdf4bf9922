check_PROGRAMS = tests/run-tests
tests_run_tests_SOURCES = \
	tests/runner.c \
	tests/support.c tests/support.h \
	tests/test_folded.c
tests_run_tests_CPPFLAGS = $(AM_CPPFLAGS) $(CUNIT_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
tests_run_tests_LDADD = libcore.la $(CUNIT_LIBS)

# Run directly, not through automake's harness, so that each failure shows where it happens.
check-local: $(check_PROGRAMS) $(bin_PROGRAMS)
	tests/run-tests
