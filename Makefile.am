ACLOCAL_AMFLAGS = -I build-aux

AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(builddir)/src -I$(srcdir)/include $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden $(WARNINGS)

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = docs samples tests/data

# All of the product but its command line. The program and the tests link it statically.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
nodist_libcore_la_SOURCES =
libcore_la_LIBADD = $(DEPS_LIBS)

bin_PROGRAMS = flamefold
flamefold_LDADD = libcore.la

include src/core.mk
include tests/tests.mk
include src/html/page.mk
include src/import/formats.mk
include src/timeline/timeline.mk
