/* x86-64; processor.h says what each name means. */
#define RELOCATION_FOR_CALL R_X86_64_JUMP_SLOT
#define RELOCATION_IN_GOT R_X86_64_GLOB_DAT
#define RELOCATION_IN_DATA R_X86_64_64
#define RELOCATION_COPY R_X86_64_COPY
/* A library linked with -z mark-plt keeps the place of its PLT entry there. */
#define ADDEND_COUNTS_ONLY_IN_DATA 1

#define DLSYM_STAND_IN_CODE                                                                        \
  "endbr64\n"                                                                                      \
  "push %rdi\n push %rsi\n push %rsi\n"                                                            \
  "call choose_dlsym\n"                                                                            \
  "pop %rsi\n pop %rsi\n pop %rdi\n"                                                               \
  "jmp *%rax\n"

#define DEBIAN_TRIPLET "x86_64-linux-gnu"
