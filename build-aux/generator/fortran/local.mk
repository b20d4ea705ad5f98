build_aux_generate_SOURCES += \
  %D%/arguments.c \
  %D%/body.c %D%/body.h \
  %D%/buffers.c \
  %D%/string_arguments.c \
  %D%/constants.c \
  %D%/entry.c \
  %D%/fortran.h \
  %D%/handle_arguments.c \
  %D%/modules.c \
  %D%/procedures.c \
  %D%/roles.c \
  %D%/sizeof.c \
  %D%/syntax.c
