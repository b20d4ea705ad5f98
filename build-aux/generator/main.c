/* generate OUTPUT mpi-abi.txt [TEMPLATE]: prints one generated file. */
#include "outputs.h"

#include <stdio.h>
#include <stdlib.h>

static const struct output {
  const char *name;
  void (*print)(const struct model *);
  void (*fill)(const struct model *, const char *template_path);
} outputs[] = {
    {"mpi.h", NULL, print_late_header},
    {"mpi_abi/mpi.h", NULL, print_constant_header},
    {"entry.c", print_entry_points, NULL},
    {"table.c", print_table, NULL},
    {"wrapper-types.h", print_wrapper_types, NULL},
    {"wrapper-core.c", print_core_source, NULL},
    {"wrapper-narrowed.c", print_narrowed_source, NULL},
    {"wrapper-persistent.c", print_persistent_source, NULL},
    {"wrapper-vendor.h", print_vendor_header, NULL},
    {"wrapper-vendor.c", print_vendor_source, NULL},
    {"wrapper-convert.h", print_convert_header, NULL},
    {"wrapper-convert.c", print_convert_source, NULL},
    {"foreign.h", NULL, print_foreign_header},
    {"foreign.c", NULL, print_foreign_library},
    {"foreign-mpi.h", NULL, print_foreign_mpi_header},
    {"foreign-fortran.c", NULL, print_foreign_fortran},
    {"vendor-mpi.h", NULL, print_vendor_mpi_header},
    {"standard-mpi.h", print_standard_mpi_header, NULL},
    {"abi-fronts.c", print_abi_fronts, NULL},
    {"profile.c", print_profile_functions, NULL},
    {"stuck.c", print_stuck_functions, NULL},
    {"mpif.h", print_mpif_header, NULL},
    {"mpitrampoline_base.f90", print_base_module, NULL},
    {"mpi.f90", print_mpi_module, NULL},
    {"mpi_f08.f90", print_f08_module, NULL},

    {"fortran-mpi.c", print_fortran_procedures, NULL},
    {"fortran-pmpi.c", print_fortran_profiling_procedures, NULL},
};
enum { OUTPUT_COUNT = sizeof outputs / sizeof *outputs };

int main(int argc, char **argv) {
  FOR_EACH(struct output, output, outputs, OUTPUT_COUNT) {
    if (argc != (output->fill ? 4 : 3) || !same_string(output->name, argv[1])) continue;
    const struct model *model = read_model(argv[2]);
    if (output->fill)
      output->fill(model, argv[3]);
    else
      output->print(model);
    if (fflush(stdout) == 0 && !ferror(stdout)) return EXIT_SUCCESS;
    perror("generate");
    return EXIT_FAILURE;
  }
  fputs("Usage, one of:\n", stderr);
  FOR_EACH(struct output, output, outputs, OUTPUT_COUNT) {
    fprintf(stderr, "  generate %s mpi-abi.txt%s\n", output->name, output->fill ? " TEMPLATE" : "");
  }
  return EXIT_FAILURE;
}
