libcore_la_SOURCES += \
	src/base/bytes.h \
	src/base/decimal.c src/base/decimal.h \
	src/base/error.c src/base/error.h \
	src/base/index.c src/base/index.h \
	src/base/input.c src/base/input.h \
	src/base/json.c src/base/json.h \
	src/base/json_memory.c src/base/json_memory.h \
	src/base/json_scan.c src/base/json_scan.h \
	src/base/limit.h \
	src/base/matcher.c src/base/matcher.h \
	src/base/memory.c src/base/memory.h \
	src/base/names.c src/base/names.h \
	src/base/notices.c src/base/notices.h \
	src/base/output.c src/base/output.h \
	src/base/path.c src/base/path.h \
	src/base/redact.c src/base/redact.h \
	src/base/seek.c src/base/seek.h \
	src/base/stream.c src/base/stream.h \
	src/base/text.c src/base/text.h \
	src/base/units.c src/base/units.h \
	src/base/words.c src/base/words.h
