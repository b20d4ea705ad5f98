build_aux_generate_SOURCES += \
  %D%/check.c \
  %D%/check.h \
  %D%/constant_entries.c \
  %D%/entries.h \
  %D%/function_entries.c \
  %D%/kinds.c \
  %D%/model.h \
  %D%/parse.c \
  %D%/query.c \
  %D%/strings.c \
  %D%/line_words.c
