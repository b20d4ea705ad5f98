build_aux_generate_SOURCES += \
  %D%/fortran.h \
  %D%/fortran_arguments.c \
  %D%/fortran_constants.c \
  %D%/fortran_entry.c \
  %D%/fortran_modules.c \
  %D%/fortran_procedures.c \
  %D%/fortran_sizeof.c \
  %D%/fortran_syntax.c
