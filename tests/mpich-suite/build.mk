# Builds programs of one folder of the suite, without the cost of its Libtool rules.
# Run in BUILD/FOLDER with top (the way back to BUILD), folder, CC and FC.
suite := $(top)/../suite
# The PROGRAM_SOURCES and PROGRAM_CPPFLAGS lines of the folder's Makefile.am.
-include $(suite)/$(folder)/programs.mk

# The Fortran folders borrow C files from their elders.
source_folders := $(folder) $(subst f08,f90,$(folder)) $(subst f08,f77,$(subst f90,f77,$(folder)))
$(foreach suffix,c f f90,$(eval vpath %.$(suffix) $(addprefix $(suite)/,$(source_folders))))

CPPFLAGS := -I$(suite)/include -I$(suite)/dtpools -I$(suite)/dtpools/include \
	-DHAVE_CONFIG_H -DMPIO_USES_MPI_REQUEST $(if $(filter threads/%,$(folder)),-DMTEST_USE_THREAD)
# Open MPI has the removed MPI-1 functions, which the suite calls, but hides their declarations.
CPPFLAGS += -DOMPI_OMIT_MPI1_COMPAT_DECLS=0
FFLAGS := -w -fallow-argument-mismatch -fcray-pointer -I$(suite)/f77/attr
language := $(filter f77 f90 f08,$(subst /, ,$(folder)))
threading := $(if $(filter threads/%,$(folder)),thread,single)
sources = $(filter-out %.h,$(or $($(1)_SOURCES),$(1).$(if $(language),$(if $(filter f77,$(language)),f,f90),c)))

ifeq ($(folder),util)
vpath %.c $(suite)/dtpools/src
libmtest.a: mtest.o mtest_common.o dtypes.o \
		$(notdir $(patsubst %.c,%.o,$(wildcard $(suite)/dtpools/src/*.c))) | mtest_single.o mtest_thread.o
	$(AR) rc $@ $^
mtest_thread.o: CPPFLAGS += -DMTEST_USE_THREAD
%.o: %.c
	$(CC) -w $(CPPFLAGS) -c $<
%.o: %.f
	$(FC) $(FFLAGS) -c $<
%.o: %.f90
	$(FC) $(FFLAGS) -c $<
else
c_libraries := $(top)/util/libmtest.a $(top)/util/mtest_$(threading).o -lm -pthread
c_program = $(CC) -w $(CPPFLAGS) $($@_CPPFLAGS) -o $@ $^ $(c_libraries)
fortran_program = $(foreach file,$(filter %.c,$^),$(CC) -w $(CPPFLAGS) -c $(file) -o $@.o &&) \
	$(FC) $(FFLAGS) -o $@ $(filter-out %.c,$^) $(if $(filter %.c,$^),$@.o) $(top)/util/mtest_$(language).o

# A program that does not build is a result, not a reason to stop.
.SECONDEXPANSION:
$(MAKECMDGOALS): $$(call sources,$$@)
	{ $(if $(filter-out %.c,$^),$(fortran_program),$(c_program)); } >$@.build-log 2>&1 || true
endif
