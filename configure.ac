AC_INIT([flamefold], [1.2.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar no-dist-gzip dist-xz -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([disable-static])
AS_IF([test "$enable_shared" = yes],
  [AC_DEFINE([FF_SHARED_LIBRARY], [1], [Whether a shared library is built.])])
AC_SEARCH_LIBS([pow], [m])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([pkg-config is missing; ./quickstart installs it])])
PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.68 cairo >= 1.16 cairo-svg cairo-pdf cairo-ft fontconfig dnl
  freetype2 jansson >= 2.13 libpng >= 1.6 zlib libisal libprotobuf-c])
# Pango is loaded when it is first needed (src/render/pango.h), so only its headers serve here.
PKG_CHECK_MODULES([PANGO], [pangocairo >= 1.48])
AC_SEARCH_LIBS([dlopen], [dl])
# Their headers count as the system's, so that warnings in them are not ours.
DEPS_CFLAGS=`echo " $DEPS_CFLAGS $PANGO_CFLAGS" | sed 's/ -I/ -isystem /g'`
AC_CHECK_HEADER([xxhash.h], [], [AC_MSG_ERROR([xxhash.h is missing; install libxxhash-dev])])
AC_SEARCH_LIBS([rust_demangle_callback], [iberty], [],
  [AC_MSG_ERROR([libiberty, of 2021 or later, is missing; install libiberty-dev])])
AC_CHECK_PROGS([PROTOC_C], [protoc-c protoc])
AS_IF([test -z "$PROTOC_C"], [AC_MSG_ERROR([protoc-c is missing; install protobuf-c-compiler])])
PKG_CHECK_MODULES([CUNIT], [cunit], [],
  [AC_MSG_WARN([CUnit is missing, so "make check" will fail; install libcunit1-dev])])

AC_DEFINE([GLIB_VERSION_MIN_REQUIRED], [GLIB_VERSION_2_68], [The oldest GLib that must do.])
AC_DEFINE([GLIB_VERSION_MAX_ALLOWED], [GLIB_VERSION_2_68], [Nothing newer may be used.])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
WARNINGS="-Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla"
AS_IF([test "x$enable_werror" = xyes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_FILES([Makefile flamefold.pc:src/api/flamefold.pc.in])
AC_OUTPUT
