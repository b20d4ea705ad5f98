## What wrapper.mk builds from. It takes every source that it finds in these folders.
wrapper_sources = $(runtime_sources) $(patsubst $(srcdir)/%,%,$(wildcard \
  $(srcdir)/wrapper/*.[ch] $(srcdir)/wrapper/*/*.[ch] $(srcdir)/wrapper/*/*/*.[ch] \
  $(srcdir)/wrapper/exports.map $(srcdir)/wrapper/locate-vendor \
  $(srcdir)/wrapper/wrapper.mk))
