## The generator, and the sources that it makes from mpi-abi.txt.

noinst_PROGRAMS += build-aux/generate
build_aux_generate_SOURCES = \
  build-aux/generator/c_syntax.c build-aux/generator/c_syntax.h \
  build-aux/generator/callback.c \
  build-aux/generator/check.c build-aux/generator/check.h \
  build-aux/generator/conversion.c \
  build-aux/generator/convert.c \
  build-aux/generator/fortran.h \
  build-aux/generator/fortran_arguments.c \
  build-aux/generator/fortran_constants.c \
  build-aux/generator/fortran_entry.c \
  build-aux/generator/fortran_modules.c \
  build-aux/generator/fortran_procedures.c \
  build-aux/generator/fortran_sizeof.c \
  build-aux/generator/fortran_syntax.c \
  build-aux/generator/header.c \
  build-aux/generator/kinds.c \
  build-aux/generator/main.c \
  build-aux/generator/model.h \
  build-aux/generator/narrowing.c \
  build-aux/generator/outputs.h \
  build-aux/generator/parse.c \
  build-aux/generator/query.c \
  build-aux/generator/text.c \
  build-aux/generator/trampoline.c \
  build-aux/generator/vendor.c \
  build-aux/generator/wrapper.c build-aux/generator/wrapper.h \
  build-aux/generator/wrapper_types.c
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
