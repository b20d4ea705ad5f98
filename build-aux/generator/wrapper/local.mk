build_aux_generate_SOURCES += \
  %D%/wrapper_callback.c \
  %D%/wrapper_function.c \
  %D%/convert.c \
  %D%/direct_functions.c \
  %D%/narrowing.c \
  %D%/persistent_forms.c \
  %D%/vendor_lists.c \
  %D%/wrapper.c \
  %D%/wrapper.h \
  %D%/wrapper_types.c
