/* All that the generated procedures call. */
#ifndef FORTRAN_CONVERSIONS_H
#define FORTRAN_CONVERSIONS_H

#include "attributes.h"
#include "callbacks.h"
#include "characters.h"
#include "integer_handles.h"
#include "linker_names.h"
#include "number_arrays.h"
#include "sections/sections.h"
#include "special_values.h"
#include "stateless_callbacks.h"
#include "trampoline/runtime/late_outputs.h"
#include "trampoline/runtime/request_arrays.h"

#include <stdlib.h>

static inline void write_comm(void *output, MPI_Comm comm) {
  *(MPI_Fint *)output = comm_to_fortran(comm);
}

#endif
