# Follows wrapper.mk, in a wrapper's build folder: links its objects with these tests.
test_sources = $(wildcard $(srcdir)/../tests/unit/wrapper/*.c)

check-wrapper: $(objects) $(test_sources) $(srcdir)/../tests/unit/wrapper/dummy.h
	$(call quiet,CCLD    )$(compile) $(CHECK_CFLAGS) $(LDFLAGS) -o $@ $(test_sources) $(objects) \
	  -Xlinker -rpath -Xlinker "$$(sed 's,/[^/]*$$,,' vendor-library.path)" \
	  $(vendor_libs) $(FFI_LIBS) $(CHECK_LIBS) -pthread
