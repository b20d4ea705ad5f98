#ifndef TRAMPOLINE_OWN_HEADER_H
#define TRAMPOLINE_OWN_HEADER_H

#include <link.h>

/* The ELF header of the program or library that this code is in. It describes this machine. */
extern const ElfW(Ehdr) own_elf_header __asm__("__ehdr_start")
    __attribute__((visibility("hidden")));

#endif
