#include "dlsym_stand_in.h"

#include "processor.h"

__attribute__((visibility("hidden"))) symbol_finder dlsym_stand_in;
__attribute__((visibility("hidden"))) finder_chooser choose_dlsym;

__asm__(".pushsection .text\n"
        ".balign 16\n"
        ".globl dlsym_stand_in\n"
        ".hidden dlsym_stand_in\n"
        ".type dlsym_stand_in, %function\n"
        "dlsym_stand_in:\n" DLSYM_STAND_IN_CODE ".size dlsym_stand_in, .-dlsym_stand_in\n"
        ".popsection\n");

static finder_chooser *_Atomic chooser;

__attribute__((used)) symbol_finder *choose_dlsym(void *handle, const char *name) {
  return (*chooser)(handle, name);
}

symbol_finder *dlsym_stand_in_for(finder_chooser *choose) {
  chooser = choose;
  return dlsym_stand_in;
}
