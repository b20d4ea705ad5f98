/* What differs between processors. Each has one file, which defines:
 *
 * RELOCATION_FOR_CALL, RELOCATION_IN_GOT, RELOCATION_IN_DATA
 *     the relocations that store a symbol's address: for a call, in the GOT, in ordinary data
 * ADDEND_COUNTS_ONLY_IN_DATA
 *     1 if glibc ignores the addend of the first two
 * RELOCATION_COPY
 *     the one that copies a library's variable into the program
 * DEBIAN_TRIPLET
 *     the folder of its libraries in lib/
 * DLSYM_STAND_IN_CODE
 *     assembly for `return choose_dlsym(handle, name)(handle, name)`, whose second call is a jump
 */
#ifndef TRAMPOLINE_PROCESSOR_H
#define TRAMPOLINE_PROCESSOR_H

#include <elf.h>

#if defined __x86_64__ && defined __LP64__
#include "x86_64.h"
#elif defined __aarch64__ && defined __LP64__
#include "aarch64.h"
#elif defined __powerpc64__ && _CALL_ELF == 2
#include "ppc64le.h"
#else
#error "mpi-trampoline knows x86-64, aarch64 and ppc64le only"
#endif

#endif
