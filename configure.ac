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

# PB_REQUIRE(LIBRARY, FUNCTION, HEADER, NAME, DEBIAN-PACKAGE)
AC_DEFUN([PB_REQUIRE],
  [pb_found=no
   AC_CHECK_HEADER([$3], [AC_SEARCH_LIBS([$2], [$1], [pb_found=yes])])
   AS_IF([test $pb_found = no], [pb_missing="$pb_missing
  $4 (on Debian and Ubuntu, the package $5)"])])

pb_missing=
PB_REQUIRE([m], [fma], [math.h], [the C library], [libc6-dev])
PB_REQUIRE([z], [gzoffset], [zlib.h], [zlib], [zlib1g-dev])
PB_REQUIRE([gmp], [__gmpz_init], [gmp.h], [GMP], [libgmp-dev])
PB_REQUIRE([mpfr], [mpfr_free_cache2], [mpfr.h], [MPFR 4], [libmpfr-dev])
PB_REQUIRE([yaml], [yaml_parser_parse], [yaml.h], [libyaml], [libyaml-dev])
PB_REQUIRE([csv], [csv_parse], [csv.h], [libcsv], [libcsv-dev])
PB_REQUIRE([yajl], [yajl_parse], [yajl/yajl_parse.h], [yajl], [libyajl-dev])
PB_REQUIRE([expat], [XML_ParserCreate_MM], [expat.h], [expat], [libexpat1-dev])
PB_REQUIRE([zip], [zip_fdopen], [zip.h], [libzip], [libzip-dev])
PB_REQUIRE([xlsxwriter], [workbook_new_opt], [xlsxwriter.h], [libxlsxwriter], [libxlsxwriter-dev])
AS_IF([test -n "$pb_missing"], [AC_MSG_ERROR([these libraries are missing:$pb_missing])])

# What the code needs of Linux and its C library, beyond C11.
AC_CHECK_HEADERS([endian.h fnmatch.h iconv.h linux/posix_acl.h linux/posix_acl_xattr.h malloc.h \
                  spawn.h sys/inotify.h sys/prctl.h sys/signalfd.h sys/xattr.h],
                 [], [pb_missing="$pb_missing $ac_header"])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [pb_missing="$pb_missing pthread_create"])
AC_SEARCH_LIBS([iconv_open], [iconv], [], [pb_missing="$pb_missing iconv_open"])
AC_CHECK_FUNCS([flock fsetxattr getdelim inotify_init1 malloc_usable_size memfd_create memmem mempcpy \
                memrchr mkostemp pipe2 posix_spawnp ppoll prctl sched_getaffinity signalfd vasprintf],
               [], [pb_missing="$pb_missing $ac_func"])
AS_IF([test -n "$pb_missing"],
      [AC_MSG_ERROR([puzzlebatch needs Linux, with glibc 2.27 or its like; these are missing:$pb_missing])])
AC_CHECK_FUNCS([malloc_trim])

AC_ARG_WITH([systemd], [AS_HELP_STRING([--without-systemd], [do without libsystemd, even if it is there])])
service_type=exec
AS_IF([test "$with_systemd" != no],
  [AC_CHECK_HEADERS([systemd/sd-daemon.h], [AC_SEARCH_LIBS([sd_notify], [systemd], [service_type=notify])])])
AS_IF([test $service_type = notify],
      [AC_DEFINE([HAVE_SYSTEMD], [1], [Define if sd_notify is there.])],
      [test "$with_systemd" = yes], [AC_MSG_ERROR([libsystemd is missing (libsystemd-dev)])])
AC_SUBST([service_type])

have_cmocka=no
AC_CHECK_LIB([cmocka], [_cmocka_run_group_tests], [have_cmocka=yes],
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
