#ifndef TRAMPOLINE_NATIVE_BINDING_H
#define TRAMPOLINE_NATIVE_BINDING_H

#include "../platform/elf_object.h"

/* Leads the MPI calls of a library that was built for the vendor's family to the vendor, also those
 * that go through its own MPI's Fortran and C++ bindings. Returns null, or the name of a symbol
 * that it needs and the vendor lacks. */
const char *bind_to_vendor(const elf_object *library);

#endif
