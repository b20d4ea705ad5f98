## The generator, and the sources that it makes from mpi-abi.txt.

noinst_PROGRAMS += build-aux/generate
build_aux_generate_SOURCES = build-aux/generator/main.c build-aux/generator/outputs.h
include build-aux/generator/model/local.mk
include build-aux/generator/c/local.mk
include build-aux/generator/wrapper/local.mk
include build-aux/generator/fortran/local.mk
EXTRA_DIST += mpi-abi.txt

generator_inputs = $(srcdir)/mpi-abi.txt build-aux/generate$(EXEEXT)
## $(call generate,OUTPUT,TEMPLATE)
generate = $(AM_V_GEN)$(MKDIR_P) $(@D) && \
  build-aux/generate $(1) $(srcdir)/mpi-abi.txt $(2) >$@.tmp && mv $@.tmp $@

generated_trampoline_sources = generated/entry.c generated/table.c
generated_wrapper_sources = generated/wrapper-types.h \
  generated/wrapper-vendor.h generated/wrapper-vendor.c \
  generated/wrapper-convert.h generated/wrapper-convert.c

$(generated_trampoline_sources) $(generated_wrapper_sources): generated/%: $(generator_inputs)
	$(call generate,$*)

BUILT_SOURCES += $(generated_trampoline_sources)
CLEANFILES += $(generated_trampoline_sources) $(generated_wrapper_sources)
