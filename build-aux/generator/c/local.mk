build_aux_generate_SOURCES += \
  %D%/c_syntax.c \
  %D%/c_syntax.h \
  %D%/header.c \
  %D%/tool_fronts.c \
  %D%/trampoline.c
