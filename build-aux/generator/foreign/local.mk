build_aux_generate_SOURCES += \
  %D%/foreign_callback.c \
  %D%/foreign_function.c \
  %D%/declarations.c \
  %D%/foreign.h \
  %D%/fortran_header.c \
  %D%/fortran_library.c \
  %D%/fortran_modules.c \
  %D%/facts.c \
  %D%/facts.h \
  %D%/name_patterns.c \
  %D%/library.c
build_aux_generate_SOURCES += %D%/abi_fronts.c %D%/vendor_header.c
