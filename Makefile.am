ACLOCAL_AMFLAGS = -I build-aux

AM_CPPFLAGS = -include config.h -I$(srcdir)/src -I$(builddir)/src -I$(srcdir)/include $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden $(WARNINGS)

BUILT_SOURCES =
EXTRA_PROGRAMS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = action.yml quickstart samples tools

# All of the product but its two faces. The program and the tests link it statically, so the program
# needs no libflamefold and the tests reach what that does not export.
noinst_LTLIBRARIES = libcore.la libapi.la
libcore_la_SOURCES =
nodist_libcore_la_SOURCES =
libcore_la_LIBADD = $(DEPS_LIBS)

bin_PROGRAMS = flamefold
flamefold_LDADD = libcore.la

# The interface only ever grows. A release that adds to it raises the first and the last of the three
# numbers and zeroes the second; any other release raises the second.
lib_LTLIBRARIES = libflamefold.la
libflamefold_la_SOURCES =
libflamefold_la_LIBADD = libapi.la libcore.la
# jansson keeps a pointer to our allocator, so the library is never unloaded.
libflamefold_la_LDFLAGS = -version-info 2:1:1 -no-undefined -Wl,-z,nodelete \
	-export-symbols-regex '^flamefold_'
pkginclude_HEADERS = include/flamefold/flamefold.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = flamefold.pc

include src/folders.mk
include src/html/page.mk
include src/protobuf.mk
include tests/tests.mk
include docs/docs.mk

# The manual page and the completions come from the option tables.
noinst_PROGRAMS = src/cli/generate
src_cli_generate_SOURCES = src/cli/generate.c src/cli/help.c
src_cli_generate_LDADD = libcore.la

bashdir = $(datadir)/bash-completion/completions
zshdir = $(datadir)/zsh/site-functions
fishdir = $(datadir)/fish/vendor_completions.d
man1_MANS = flamefold.1
bash_DATA = completions/flamefold
zsh_DATA = completions/_flamefold
fish_DATA = completions/flamefold.fish
CLEANFILES += $(man1_MANS) $(bash_DATA) $(zsh_DATA) $(fish_DATA)

generate = $(AM_V_GEN)$(MKDIR_P) $(@D) && src/cli/generate $(1) >$@.part && mv $@.part $@
flamefold.1: src/cli/generate$(EXEEXT)
	$(call generate,man)
completions/flamefold: src/cli/generate$(EXEEXT)
	$(call generate,bash)
completions/_flamefold: src/cli/generate$(EXEEXT)
	$(call generate,zsh)
completions/flamefold.fish: src/cli/generate$(EXEEXT)
	$(call generate,fish)

.PHONY: bench deb standalone
bench: flamefold$(EXEEXT)
	python3 -B $(srcdir)/tools/bench.py ./flamefold$(EXEEXT) $(BENCH)

deb: dist
	$(srcdir)/tools/make-deb $(distdir).tar.xz

standalone: flamefold$(EXEEXT)
	$(srcdir)/tools/standalone/make ./flamefold$(EXEEXT)

installcheck-local:
	$(srcdir)/tools/try-installed $(prefix)
