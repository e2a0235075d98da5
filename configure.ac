AC_PREREQ([2.69])
AC_INIT([puzzlebatch], [2.0.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_PROG_SED

AC_CHECK_SIZEOF([long])
AC_CHECK_TYPE([unsigned __int128], [], [ac_cv_sizeof_long=0])
AS_IF([test "$ac_cv_sizeof_long" != 8],
      [AC_MSG_ERROR([puzzlebatch needs a 64-bit system, and gcc or clang])])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing])])
PKG_PROG_PKG_CONFIG

# PB_MISSING(NAME, DEBIAN-PACKAGE)
AC_DEFUN([PB_MISSING], [pb_missing="$pb_missing
  $1 (on Debian and Ubuntu, the package $2)"])

# PB_PACKAGE(PREFIX, MODULE, NAME, DEBIAN-PACKAGE) sets PREFIX_CFLAGS and PREFIX_LIBS.
AC_DEFUN([PB_PACKAGE], [PKG_CHECK_MODULES([$1], [$2], [], [PB_MISSING([$3], [$4])])])

# PB_LIBRARY(PREFIX, LIBRARY, FUNCTION, HEADER, DEBIAN-PACKAGE) is for one with no pkg-config file.
AC_DEFUN([PB_LIBRARY],
  [AC_CHECK_HEADER([$4], [AC_CHECK_LIB([$2], [$3], [$1_LIBS=-l$2])])
   AS_IF([test -z "$$1_LIBS"], [PB_MISSING([lib$2], [$5])])
   AC_SUBST([$1_LIBS])])

pb_missing=
PB_PACKAGE([GMP], [gmp], [GMP], [libgmp-dev])
PB_PACKAGE([MPFR], [mpfr >= 4], [MPFR 4], [libmpfr-dev])
PB_PACKAGE([ISAL], [libisal], [ISA-L], [libisal-dev])
PB_PACKAGE([YAML], [yaml-0.1], [libyaml], [libyaml-dev])
PB_PACKAGE([YAJL], [yajl], [yajl], [libyajl-dev])
PB_PACKAGE([EXPAT], [expat], [expat], [libexpat1-dev])
PB_PACKAGE([LIBZIP], [libzip], [libzip], [libzip-dev])
# On Debian 13, its pkg-config file asks for a library that its package does not bring.
PB_LIBRARY([XLSXWRITER], [xlsxwriter], [workbook_new_opt], [xlsxwriter.h], [libxlsxwriter-dev])
PB_LIBRARY([CSV], [csv], [csv_parse], [csv.h], [libcsv-dev])
PB_LIBRARY([UNISTRING], [unistring], [u8_check], [unistr.h], [libunistring-dev])
AS_IF([test -n "$pb_missing"], [AC_MSG_ERROR([these libraries are missing:$pb_missing])])

# What the code needs of Linux and its C library, beyond C11.
AC_CHECK_HEADERS([endian.h fnmatch.h iconv.h linux/posix_acl.h linux/posix_acl_xattr.h malloc.h \
                  spawn.h sys/inotify.h sys/prctl.h sys/signalfd.h sys/xattr.h],
                 [], [pb_missing="$pb_missing $ac_header"])
AC_SEARCH_LIBS([fma], [m], [], [pb_missing="$pb_missing fma"])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [pb_missing="$pb_missing pthread_create"])
AC_SEARCH_LIBS([iconv_open], [iconv], [], [pb_missing="$pb_missing iconv_open"])
AC_CHECK_FUNCS([flock fsetxattr getdelim inotify_init1 malloc_usable_size memfd_create memmem mempcpy \
                memrchr mkostemp pipe2 posix_spawnp ppoll prctl sched_getaffinity signalfd sync_file_range \
                vasprintf],
               [], [pb_missing="$pb_missing $ac_func"])
AS_IF([test -n "$pb_missing"],
      [AC_MSG_ERROR([puzzlebatch needs Linux, with glibc 2.27 or its like; these are missing:$pb_missing])])
AC_CHECK_FUNCS([malloc_trim])

AC_ARG_WITH([systemd], [AS_HELP_STRING([--without-systemd], [do without libsystemd, even if it is there])])
service_type=exec
AS_IF([test "$with_systemd" != no],
  [PKG_CHECK_MODULES([SYSTEMD], [libsystemd], [service_type=notify], [:])])
AS_IF([test $service_type = notify],
      [AC_DEFINE([HAVE_SYSTEMD], [1], [Define if sd_notify is there.])],
      [test "$with_systemd" = yes], [AC_MSG_ERROR([libsystemd is missing (libsystemd-dev)])])
AC_SUBST([service_type])

have_cmocka=no
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes],
                  [AC_MSG_NOTICE([without cmocka (libcmocka-dev), all works but make check])])
AM_CONDITIONAL([HAVE_CMOCKA], [test $have_cmocka = yes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AM_CONDITIONAL([WERROR], [test "$enable_werror" = yes])

AC_ARG_WITH([systemdsystemunitdir],
  [AS_HELP_STRING([--with-systemdsystemunitdir=DIR],
                  [where the unit goes @<:@PREFIX/lib/systemd/system@:>@])],
  [], [with_systemdsystemunitdir='${prefix}/lib/systemd/system'])
AC_SUBST([systemdsystemunitdir], [$with_systemdsystemunitdir])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
