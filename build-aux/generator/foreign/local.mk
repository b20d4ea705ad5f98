build_aux_generate_SOURCES += \
  %D%/callback.c \
  %D%/conversion.c \
  %D%/declarations.c \
  %D%/foreign.h \
  %D%/fortran_header.c \
  %D%/fortran_library.c \
  %D%/fortran_modules.c \
  %D%/interface.c \
  %D%/interface.h \
  %D%/library.c
