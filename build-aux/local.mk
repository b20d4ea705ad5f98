## The generator, and the sources that it makes from mpi-abi.txt.

build_aux_generate_SOURCES = build-aux/generator/main.c build-aux/generator/outputs.h
include build-aux/generator/model/local.mk
include build-aux/generator/c/local.mk
include build-aux/generator/wrapper/local.mk
include build-aux/generator/fortran/local.mk
include build-aux/generator/foreign/local.mk
EXTRA_DIST += mpi-abi.txt

if CROSS_COMPILING
EXTRA_PROGRAMS += build-aux/generate
generator = build-aux/generate-for-build
CLEANFILES += $(generator)
$(generator): $(build_aux_generate_SOURCES)
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(CC_FOR_BUILD) $(AM_CPPFLAGS) $(AM_CFLAGS) $(CFLAGS_FOR_BUILD) \
	  $(LDFLAGS_FOR_BUILD) -o $@ $(filter %.c,$^)
else
noinst_PROGRAMS += build-aux/generate
generator = build-aux/generate$(EXEEXT)
endif

generator_inputs = $(srcdir)/mpi-abi.txt $(generator)
## $(call generate,OUTPUT,TEMPLATE)
generate = $(AM_V_GEN)$(MKDIR_P) $(@D) && \
  $(generator) $(1) $(srcdir)/mpi-abi.txt $(2) >$@.tmp && mv $@.tmp $@

## Lines but no variables, which would take a third of the time to compile these files.
generated/%.o: private override CFLAGS := $(CFLAGS:-g=-g1)

generated_trampoline_sources = generated/entry.c generated/table.c
generated_wrapper_sources = generated/wrapper-types.h \
  generated/wrapper-core.c generated/wrapper-narrowed.c generated/wrapper-persistent.c \
  generated/wrapper-vendor.h generated/wrapper-vendor.c \
  generated/wrapper-convert.h generated/wrapper-convert.c

$(generated_trampoline_sources) $(generated_wrapper_sources): generated/%: $(generator_inputs)
	$(call generate,$*)

BUILT_SOURCES += $(generated_trampoline_sources)
CLEANFILES += $(generated_trampoline_sources) $(generated_wrapper_sources)
