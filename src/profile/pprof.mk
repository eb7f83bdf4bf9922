# pprof's encoding of a profile, which is both read and written.
pprof_generated = src/profile/pprof.pb-c.c src/profile/pprof.pb-c.h
nodist_libcore_la_SOURCES += $(pprof_generated)
BUILT_SOURCES += $(pprof_generated)
CLEANFILES += $(pprof_generated)
EXTRA_DIST += src/profile/pprof.proto

# One run writes both files, so the header waits for the source instead of racing it.
src/profile/pprof.pb-c.c: $(srcdir)/src/profile/pprof.proto
	$(AM_V_GEN)$(MKDIR_P) src/profile && \
	$(PROTOC_C) --proto_path=$(srcdir)/src --c_out=src $(srcdir)/src/profile/pprof.proto
src/profile/pprof.pb-c.h: src/profile/pprof.pb-c.c
	@test -f $@ || { rm -f src/profile/pprof.pb-c.c && $(MAKE) $(AM_MAKEFLAGS) src/profile/pprof.pb-c.c; }
