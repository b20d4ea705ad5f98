build_aux_generate_SOURCES += \
  %D%/check.c \
  %D%/check.h \
  %D%/kinds.c \
  %D%/model.h \
  %D%/parse.c \
  %D%/query.c \
  %D%/text.c
