libcore_la_SOURCES += \
	src/profile/demangle.c src/profile/demangle.h \
	src/profile/frames.c src/profile/frames.h \
	src/profile/function.c src/profile/function.h \
	src/profile/groups.c src/profile/groups.h \
	src/profile/location.c src/profile/location.h \
	src/profile/order.c src/profile/order.h \
	src/profile/pattern.c src/profile/pattern.h \
	src/profile/profile.c src/profile/profile.h \
	src/profile/run.c src/profile/run.h \
	src/profile/sequence.c src/profile/sequence.h \
	src/profile/short_name.c src/profile/short_name.h \
	src/profile/source_url.c src/profile/source_url.h \
	src/profile/spellings.c src/profile/spellings.h \
	src/profile/summary.c src/profile/summary.h \
	src/profile/validity.c src/profile/validity.h
