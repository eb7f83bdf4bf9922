libapi_la_SOURCES = \
	src/api/api.c src/api/api.h \
	src/api/draw.c \
	src/api/profile.c \
	src/api/run.c \
	src/api/walk.c
