# Builds libwrapper.so in the current folder. It needs GNU make, a C compiler and libffi.
#
#   make -f SRC/wrapper.mk srcdir=SRC generated=GEN include=INC MPICC=/path/to/mpicc
#
# SRC is this folder, beside trampoline/. GEN holds the generated wrapper-* files and INC mpitrampoline-wrapper.h. Their
# paths have no spaces. For an MPI without mpicc: MPICC=cc MPI_INCLUDE=FOLDER MPI_LIBRARY=FILE.
# With a generated mpi.h in MPI_INCLUDE, the target prebuilt.so is the wrapper for a whole family.

CFLAGS ?= -O2 -g
FFI_LIBS ?= -lffi

# The compiler that a vendor's mpicc was built with is often not installed.
export MPICH_CC ?= $(CC)
export OMPI_CC ?= $(CC)
export I_MPI_CC ?= $(CC)
# The shell expands these two, so they may have spaces.
export MPI_INCLUDE MPI_LIBRARY
vendor_cppflags = -DOMPI_OMIT_MPI1_COMPAT_DECLS=1 -DOMPI_WANT_MPI_INTERFACE_WARNING=0 \
  $(if $(value MPI_INCLUDE),-I"$$MPI_INCLUDE")
vendor_libs = $(if $(value MPI_LIBRARY),"$$MPI_LIBRARY")

# With gcc on x86, this saves up to three instructions where a call has a seventh argument.
tuning := $(shell $(CC) -Werror -maccumulate-outgoing-args \
  -E -x c /dev/null >/dev/null 2>&1 && echo -maccumulate-outgoing-args)
# On POWER, this makes the first use of a thread-local variable crash.
no_plt := $(if $(filter powerpc% ppc%,$(shell $(CC) -dumpmachine)),,-fno-plt)

compile = $(MPICC) $(vendor_cppflags) -D_GNU_SOURCE -I. -I$(srcdir) -I$(srcdir)/.. -I$(generated) \
  -idirafter $(include) $(FFI_CFLAGS) $(CPPFLAGS) \
  -std=c11 -fPIC -fvisibility=hidden $(no_plt) -fexceptions -ftree-vectorize -pipe $(tuning) $(CFLAGS)

runtime = $(srcdir)/../trampoline/runtime
folders = $(srcdir) $(srcdir)/* $(srcdir)/*/*
lower_sources = $(filter-out $(srcdir)/convert/%,$(wildcard $(folders:=/*.c)))
runtime_objects = $(patsubst $(runtime)/%.c,runtime/%.o,$(wildcard $(runtime)/*.c))
upper_sources = $(notdir $(wildcard $(srcdir)/convert/*.c))
lower_objects = $(lower_sources:$(srcdir)/%.c=%.o)
generated_objects = late/wrapper-convert.o constant/wrapper-convert.o \
  wrapper-core.o wrapper-vendor.o wrapper-narrowed.o wrapper-persistent.o
objects = $(generated_objects) $(lower_objects) \
  $(runtime_objects) $(upper_sources:%.c=late/%.o) $(upper_sources:%.c=constant/%.o)
headers = vendor-names.h $(wildcard $(folders:=/*.h) $(runtime)/*.h $(generated)/wrapper-*.h) \
  $(include)/mpitrampoline-wrapper.h

quiet = $(if $(filter 1,$(V)),,@echo "  $(1) $@";)
.DELETE_ON_ERROR:
.SUFFIXES:

# The vendor may count on our run path for the libraries beside it. A system folder needs none, and
# searching one costs each rank some twenty system calls.
libwrapper.so: $(objects) vendor-by-path.so $(srcdir)/exports.map
	$(call quiet,CCLD    )folder=$$(sed 's,/[^/]*$$,,' vendor-library.path) && case $${folder#/usr} in \
	  /lib | /lib64 | /lib/*-linux-gnu) set -- ;; *) set -- -Xlinker -rpath -Xlinker "$$folder" ;; esac && \
	$(MPICC) -shared $(CFLAGS) $(LDFLAGS) -o $@ $(objects) "$$@" \
	  -Wl,--push-state,--no-as-needed,vendor-by-path.so,--pop-state \
	  -Wl,--version-script=$(srcdir)/exports.map -Wl,--disable-new-dtags \
	  $(vendor_libs) $(FFI_LIBS) -pthread

prebuilt.so: $(objects) $(srcdir)/exports.map
	$(call quiet,CCLD    )$(CC) -shared $(CFLAGS) $(LDFLAGS) -o $@ $(objects) -Wl,-z,defs \
	  -Wl,--version-script=$(srcdir)/exports.map -Wl,--enable-new-dtags,-rpath,'$$ORIGIN/..' \
	  $(FFI_LIBS) -pthread

# An empty library whose soname is the vendor's path. Linking it makes the wrapper need that very
# file, whatever LD_LIBRARY_PATH holds and whichever kind of run path the vendor's mpicc asks for.
vendor-by-path.so: vendor-library.path
	$(call quiet,CCLD    )$(CC) -shared -nostdlib -o $@ -x c /dev/null \
	  -Xlinker -soname -Xlinker "$$(cat $<)"

# The preprocessor cannot ask for an enum constant or a type, so list the header's names for it.
vendor-names.h:
	$(call quiet,GEN     )echo '#include <mpi.h>' >vendor-names.c && \
	  $(MPICC) $(vendor_cppflags) -E -dD vendor-names.c >vendor-names.i && \
	  grep -owE 'MPIX?_[A-Za-z0-9_]+' vendor-names.i | sort -u | sed 's/.*/#define VENDOR_HAS_& 1/' >$@

vendor-library.path: $(srcdir)/locate-vendor
	$(call quiet,GEN     )sh $< $(MPICC) $(vendor_libs) >$@

ifeq ($(MAKECMDGOALS),prebuilt.so)
vendor-names.h: $(MPI_INCLUDE)/mpi.h
vendor-library.h:
	$(call quiet,GEN     )echo '#define VENDOR_LIBRARY NULL' >$@
else
vendor-library.h: vendor-library.path
	$(call quiet,GEN     )sed 's/[\\"?]/\\&/g; s/.*/#define VENDOR_LIBRARY "&"/' $< >$@
endif

bind.o: vendor-library.h
# Lines but no variables, which would take a third of the time to compile the generated files.
$(generated_objects): private override CFLAGS := $(CFLAGS:-g=-g1)

compile_object = $(call quiet,CC      )mkdir -p $(@D) && $(compile) $(1) -c -o $@ $<

$(lower_objects): %.o: $(srcdir)/%.c $(headers)
	$(call compile_object)
runtime/%.o: $(runtime)/%.c $(headers)
	$(call compile_object)
%.o: $(generated)/%.c $(headers)
	$(call compile_object)
late/%.o: $(srcdir)/convert/%.c $(headers)
	$(call compile_object,-DCONSTANT_HANDLES=0)
late/%.o: $(generated)/%.c $(headers)
	$(call compile_object,-DCONSTANT_HANDLES=0)
constant/%.o: $(srcdir)/convert/%.c $(headers)
	$(call compile_object,-DCONSTANT_HANDLES=1)
constant/%.o: $(generated)/%.c $(headers)
	$(call compile_object,-DCONSTANT_HANDLES=1)
