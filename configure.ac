AC_INIT([gclab], [0.1.0])
AC_CONFIG_AUX_DIR([build-aux/autotools])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_CANONICAL_HOST

: "${CFLAGS=-O2 -g1}" "${CXXFLAGS=-O2}"
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AC_USE_SYSTEM_EXTENSIONS
AC_PROG_CC
AC_PROG_CXX
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if __GNUC__ < 16 && __clang_major__ < 22
#error
#endif
]])], [], [AC_MSG_ERROR([$CC is too old: gclab needs GCC 16 or clang 22, which CC and CXX can name])])
AM_PROG_AR
AC_PROG_RANLIB

PKG_CHECK_MODULES([DEPS], [libxxhash jansson])
PKG_CHECK_MODULES([DRIVER], [glib-2.0 >= 2.74 yaml-0.1 zlib])
PKG_CHECK_MODULES([ICU], [icu-uc >= 70])
PKG_CHECK_MODULES([JEMALLOC], [jemalloc >= 5.3])
PKG_CHECK_MODULES([CMOCKA], [cmocka])
AC_CHECK_HEADER([gmp.h], [], [AC_MSG_ERROR([GMP is missing])])
AC_CHECK_HEADER([perfmon/pfmlib_perf_event.h], [], [AC_MSG_ERROR([libpfm4 is missing])])
AC_CHECK_HEADER([valgrind/callgrind.h], [],
                [AC_MSG_ERROR([valgrind/callgrind.h is missing: install valgrind or valgrind-devel])])

# Loading the shared libraries would take a third of a short run, and the shared double-conversion
# brings the C++ runtime with it. So archives are used where the system has them.
small_libraries="$DEPS_LIBS -lgmp -lunistring -ldouble-conversion"
LIBS="-Wl,-Bstatic $small_libraries -Wl,-Bdynamic -lm"
AC_LINK_IFELSE([AC_LANG_PROGRAM()], [CORE_LIBS=$LIBS], [CORE_LIBS="$small_libraries -lm"])
LIBS=
AC_SUBST([CORE_LIBS])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AC_ARG_ENABLE([debug], [AS_HELP_STRING([--enable-debug], [check assertions on hot paths too])])
AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])])
AS_IF([test "$enable_debug" = yes], [VARIANT_CFLAGS="-DGCLAB_DEBUG"])
AS_IF([test "$enable_sanitizers" = yes],
      [VARIANT_CFLAGS="$VARIANT_CFLAGS -fsanitize=address,undefined -fno-sanitize-recover=all"])
AC_SUBST([VARIANT_CFLAGS])
AM_CONDITIONAL([WERROR], [test "$enable_werror" = yes])

# Measured code must not depend on a distribution's hardening flags, and the compiler must not
# turn its loops and copies into calls or rep instructions, which the counter cannot see into.
# These follow CFLAGS, so they override it. Only -Wp,-U overrides a -Wp,-D.
MEASURED_CFLAGS="-fno-strict-aliasing -fno-math-errno -ffp-contract=off -fno-function-sections -fplt"
MEASURED_CFLAGS="$MEASURED_CFLAGS -fno-stack-protector -fno-stack-clash-protection -Wp,-U_FORTIFY_SOURCE"
MEASURED_CFLAGS="$MEASURED_CFLAGS -ftrivial-auto-var-init=uninitialized -fzero-call-used-regs=skip"
AC_CHECK_DECL([__clang__], [compiler=clang], [compiler=gcc])
AS_CASE([$compiler],
        [gcc], [MEASURED_CFLAGS="$MEASURED_CFLAGS -fno-tree-loop-distribute-patterns"],
        [clang], [for function in memcpy memmove memset bcmp strlen; do
                      MEASURED_CFLAGS="$MEASURED_CFLAGS -fno-builtin-$function"
                  done
                  VARIANT_CFLAGS="$VARIANT_CFLAGS -fdebug-default-version=4"])
AS_IF([test "$host_cpu" = x86_64],
      [MEASURED_CFLAGS="$MEASURED_CFLAGS -march=x86-64-v2 -fcf-protection=none"
       AS_IF([test $compiler = gcc],
             [MEASURED_CFLAGS="$MEASURED_CFLAGS -mstringop-strategy=vector_loop"])
       AC_DEFINE([HAVE_COUNTED_COPY], [1], [Whether the exact counter is built.])])
AC_SUBST([MEASURED_CFLAGS])

# Left to itself, gcc merges the handlers' dispatching jumps and hoists their loads.
AS_IF([test $compiler = gcc],
      [INTERPRETER_CFLAGS="-fno-gcse -fno-crossjumping -fno-tree-tail-merge -fno-tree-vectorize -fno-tree-pre -fno-code-hoisting"])
# With the sanitizers' checks in it, that one function takes many minutes to optimise.
AS_IF([test "$enable_sanitizers" = yes],
      [INTERPRETER_CFLAGS="-O0 -fno-sanitize-address-use-after-scope"])
AC_SUBST([INTERPRETER_CFLAGS])
AM_CONDITIONAL([COUNTED_COPY], [test "$host_cpu" = x86_64])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
