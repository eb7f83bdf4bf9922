libcore_la_SOURCES += \
	src/option/settings.c src/option/settings.h \
	src/option/table.c src/option/table.h \
	src/option/values.c src/option/values.h
