build_aux_generate_SOURCES += \
  %D%/callback.c \
  %D%/conversion.c \
  %D%/declarations.c \
  %D%/foreign.h \
  %D%/interface.c \
  %D%/interface.h \
  %D%/library.c
