# The encodings that are both read and written: pprof's, and that of an embedded profile.
schemas = src/profile/pprof.proto src/embed/payload.proto
schema_code = \
	src/profile/pprof.pb-c.c src/profile/pprof.pb-c.h \
	src/embed/payload.pb-c.c src/embed/payload.pb-c.h
nodist_libcore_la_SOURCES += $(schema_code)
BUILT_SOURCES += $(schema_code)
CLEANFILES += $(schema_code)
EXTRA_DIST += $(schemas)

# To GNU make, the two targets of a pattern rule come from one run.
%.pb-c.c %.pb-c.h: %.proto
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(PROTOC_C) --proto_path=$(srcdir)/src --c_out=src $<
