## libtrampoline_fortran, mpif.h and the modules.

trampoline_libtrampoline_la_SOURCES += trampoline/fortran/sentinels.c trampoline/fortran/sentinels.h
