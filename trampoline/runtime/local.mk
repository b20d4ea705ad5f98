## Each converter compiles these for itself. The wrapper takes them from the installed sources.

runtime_sources = \
  %D%/adoption.c \
  %D%/blocks.c %D%/blocks.h \
  %D%/call.c %D%/call.h \
  %D%/closures.c %D%/closures.h \
  %D%/completion.c %D%/completion.h \
  %D%/completion_calls.c \
  %D%/compounds.c \
  %D%/deferred_handlers.c %D%/deferred_handlers.h \
  %D%/handle_map.c %D%/handle_map.h \
  %D%/integer_arrays.h \
  %D%/late_outputs.c %D%/late_outputs.h \
  %D%/peers.c \
  %D%/raising.c %D%/raising.h \
  %D%/records.c \
  %D%/reduction_entrances.h \
  %D%/request_arrays.h \
  %D%/request_layer.c %D%/request_layer.h \
  %D%/request_record.h \
  %D%/runtime.c %D%/runtime.h \
  %D%/unattended.c
