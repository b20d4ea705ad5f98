build_aux_generate_SOURCES += \
  %D%/callback.c \
  %D%/conversion.c \
  %D%/convert.c \
  %D%/direct.c \
  %D%/narrowing.c \
  %D%/persistent.c \
  %D%/vendor.c \
  %D%/wrapper.c \
  %D%/wrapper.h \
  %D%/wrapper_types.c
