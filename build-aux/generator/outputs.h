/* Each of these prints one file to standard output. */
#ifndef GENERATOR_OUTPUTS_H
#define GENERATOR_OUTPUTS_H

#include "model/model.h"

/* header.c: they fill in a template. */
void print_late_header(const struct model *model, const char *template_path);
void print_constant_header(const struct model *model, const char *template_path);

/* fortran/ */
void print_mpif_header(const struct model *model);
void print_base_module(const struct model *model);
void print_mpi_module(const struct model *model);
void print_f08_module(const struct model *model);

void print_fortran_procedures(const struct model *model);
void print_fortran_profiling_procedures(const struct model *model);

/* foreign/: they read the description of another MPI's interface. */
void print_foreign_header(const struct model *model, const char *interface_path);
void print_foreign_library(const struct model *model, const char *interface_path);
void print_foreign_mpi_header(const struct model *model, const char *interface_path);
void print_vendor_mpi_header(const struct model *model, const char *interface_path);
void print_standard_mpi_header(const struct model *model);
void print_abi_fronts(const struct model *model);
void print_foreign_fortran(const struct model *model, const char *interface_path);

/* trampoline.c */
void print_entry_points(const struct model *model);
void print_table(const struct model *model);

/* tool_fronts.c */
void print_profile_functions(const struct model *model);
void print_stuck_functions(const struct model *model);

/* wrapper_types.c */
void print_wrapper_types(const struct model *model);

/* vendor.c, narrowing.c, persistent.c: for the wrapper's core/, vendor/ and provided/. */
void print_core_source(const struct model *model);
void print_narrowed_source(const struct model *model);
void print_persistent_source(const struct model *model);
void print_vendor_header(const struct model *model);
void print_vendor_source(const struct model *model);

/* convert.c: for its convert/. */
void print_convert_header(const struct model *model);
void print_convert_source(const struct model *model);

#endif
