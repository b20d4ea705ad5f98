# Builds the modules and the library for the compiler FC in the current directory, from the installed
# sources in data/. include/ and lib/ are the installation's. NAME goes into the library's soname, so
# that no search path can lead a program to another compiler's library.

CFLAGS ?= -O2
FCFLAGS ?= -O2
FFI_CFLAGS ?= $(shell pkg-config --cflags libffi 2>/dev/null)
FFI_LIBS ?= $(shell pkg-config --libs libffi 2>/dev/null || echo -lffi)

# On POWER, this makes the first use of a thread-local variable crash.
no_plt := $(if $(filter powerpc% ppc%,$(shell $(CC) -dumpmachine)),,-fno-plt)

library = libtrampoline_fortran_$(NAME).so.0
c_sources = $(wildcard data/trampoline/fortran/*.c data/trampoline/fortran/*/*.c \
  data/trampoline/runtime/*.c data/generated/fortran-*.c)
modules = mpitrampoline_base.o mpi.o mpi_f08.o

$(library): $(modules) $(c_sources:data/%.c=objects/%.o)
	@$(FC) -shared -o $@ $^ $(LDFLAGS) -Llib -ltrampoline $(FFI_LIBS) -Wl,-soname,$@,-z,nodelete \
	  -Wl,--version-script=data/trampoline/fortran/versions.map -Wl,--enable-new-dtags,-rpath,"$$RUN_PATH"
	@ln -s $@ libtrampoline_fortran.so

objects/%.o: data/%.c
	@mkdir -p $(@D)
	@$(CC) -std=c11 -D_GNU_SOURCE -I. -Iinclude -Idata -Idata/include $(DESCRIPTOR_CFLAGS) $(FFI_CFLAGS) \
	  $(CFLAGS) -fPIC -fvisibility=hidden $(no_plt) -c -o $@ $<

$(modules): %.o: data/generated/%.f90
	@$(FC) $(FCFLAGS) -cpp -fPIC -c -o $@ $<
mpi.o mpi_f08.o: mpitrampoline_base.o
