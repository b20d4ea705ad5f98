# Builds the dummy libraries in the current folder. The caller gives srcdir, which is this file's
# folder, and builddir, the top of the build tree.

VPATH = $(srcdir)
libdir = $(builddir)/trampoline
link = $(CC) -D_GNU_SOURCE -I$(srcdir)/../../../include $(CFLAGS) $(LDFLAGS) -shared -fPIC -o $@ \
  $(filter %.c,$^) -Wl,--no-as-needed,--enable-new-dtags,-z,lazy,-soname,$(@F)
vendor = -Wl,-rpath,'$$ORIGIN/plugins:$$ORIGIN/..' libbase.so -ldl
trampoline = -Wl,-rpath,$(libdir) $(libdir)/libtrampoline.so.0
abi = -Wl,-rpath,$(libdir) $(libdir)/libmpi_abi.so.1
# Calls through a writable PLT, or through a GOT that is read-only by the time we see it.
lazy = -Wl,-z,norelro
now = -fno-plt -Wl,-z,now,-z,relro

libraries = $(foreach binding,lazy now,$(addprefix $(binding)/,libvendor.so libwrapper.so \
    plugins/libplugin.so plugins/libunlinked.so plugins/libouter.so)) \
  libbase.so libnext_major.so libvendor_gone.so libvendor_moved.so libno_vendor.so \
  libother_mpi.so liblate.so libconstant.so libunmarked.so libtool.so libwith_tool.so \
  libtransport.so libearly_caller.so lazy/plugins/libbare.so
all: $(libraries)
$(libraries): dummies.h dummies.mk | lazy/plugins now/plugins
lazy/plugins now/plugins:
	mkdir -p $@

libbase.so: base.c
	$(link)
%/libvendor.so: vendor.c probes.c libbase.so
	$(link) $($*) $(vendor)
%/libwrapper.so: wrapper.c %/libvendor.so
	$(link) -DVENDOR_LIBRARY='"$(CURDIR)/$*/libvendor.so"' $*/libvendor.so -Wl,-rpath,'$$ORIGIN'
%/plugins/libplugin.so: probes.c %/libvendor.so
	$(link) $($*) $*/libvendor.so -Wl,-rpath,'$$ORIGIN/..' -ldl
%/plugins/libunlinked.so: probes.c
	$(link) $($*) -ldl
%/plugins/libouter.so: base.c %/plugins/libplugin.so
	$(link) $*/plugins/libplugin.so -Wl,-rpath,'$$ORIGIN'
lazy/plugins/libbare.so: probes.c
	$(link) -nostartfiles -ldl
libtransport.so: transport.c
	$(link)

libother_mpi.so: vendor.c
	$(link) -ldl
libnext_major.so: wrapper.c lazy/libvendor.so
	$(link) -DMAJOR=MPT_ABI_MAJOR+1 lazy/libvendor.so -Wl,-rpath,'$$ORIGIN/lazy'
libvendor_gone.so: wrapper.c lazy/libvendor.so
	$(link) lazy/libvendor.so
libvendor_moved.so: wrapper.c lazy/libvendor.so
	$(link) lazy/libvendor.so -Wl,-rpath,'$$ORIGIN/lazy'
libno_vendor.so: wrapper.c
	$(link)

liblate.so: module.c
	$(link) -I$(builddir)/include $(trampoline)
libconstant.so: module.c
	$(link) -I$(builddir)/include/mpi_abi $(trampoline)
# As another MPI's mpicc_abi builds it: no note, and only libmpi_abi.so.1 tells.
libunmarked.so: base.c
	$(link) $(abi)
libearly_caller.so: early_caller.c
	$(link) -I$(builddir)/include $(trampoline)
libtool.so: tool.c
	$(link) -I$(builddir)/include $(trampoline)
libwith_tool.so: module.c libtool.so
	$(link) -I$(builddir)/include libtool.so -Wl,-rpath,'$$ORIGIN' $(trampoline)
