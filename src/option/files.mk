libcore_la_SOURCES += \
	src/option/settings.c src/option/settings.h \
	src/option/table.c
