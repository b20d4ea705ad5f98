## Tests of the vendors' binary interfaces.

if FOREIGN
check_PROGRAMS += %D%/integers
TESTS += %D%/integers %D%/libraries.sh %D%/ordinary-values.sh
endif
%C%_integers_SOURCES = %D%/integers.c trampoline/foreign/integers.c
%C%_integers_CPPFLAGS = $(AM_CPPFLAGS) $(mpich_cppflags)
%C%_integers_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS) -pthread
%C%_integers_LDADD = $(CHECK_LIBS)

EXTRA_DIST += \
  %D%/absent-symbols %D%/public-symbols %D%/values.awk \
  %D%/bindings.f90 %D%/linked.cc %D%/tool.c \
  %D%/programs/conversions.c %D%/programs/newer_function.c \
  %D%/later_types.h %D%/left-out %D%/libraries.sh %D%/ordinary-values.sh %D%/run
