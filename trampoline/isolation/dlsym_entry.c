/* dlsym takes RTLD_NEXT and RTLD_DEFAULT relative to its return address, so its stand-in must reach
 * it by a jump. C cannot promise one. This is `return choose_dlsym(handle, name)(handle, name)`. */
#include "internal.h"

#if defined __x86_64__
#define BODY                                                                                       \
  "endbr64\n"                                                                                      \
  "push %rdi\n push %rsi\n push %rsi\n"                                                            \
  "call choose_dlsym\n"                                                                            \
  "pop %rsi\n pop %rsi\n pop %rdi\n"                                                               \
  "jmp *%rax\n"
#elif defined __aarch64__
#define BODY                                                                                       \
  "hint 34\n" /* bti c */                                                                          \
  "stp x29, x30, [sp, -32]!\n stp x0, x1, [sp, 16]\n"                                              \
  "bl choose_dlsym\n mov x16, x0\n"                                                                \
  "ldp x0, x1, [sp, 16]\n ldp x29, x30, [sp], 32\n"                                                \
  "br x16\n"
#elif defined __powerpc64__
#define BODY                                                                                       \
  "addis 2, 12, .TOC.-vendor_dlsym@ha\n addi 2, 2, .TOC.-vendor_dlsym@l\n"                         \
  "mflr 0\n std 0, 16(1)\n stdu 1, -48(1)\n std 3, 32(1)\n std 4, 40(1)\n"                         \
  "bl choose_dlsym\n nop\n mr 12, 3\n"                                                             \
  "ld 3, 32(1)\n ld 4, 40(1)\n addi 1, 1, 48\n ld 0, 16(1)\n mtlr 0\n"                             \
  "mtctr 12\n bctr\n"
#endif

__asm__(".pushsection .text\n"
        ".balign 16\n"
        ".globl vendor_dlsym\n"
        ".hidden vendor_dlsym\n"
        ".type vendor_dlsym, %function\n"
        "vendor_dlsym:\n" BODY ".size vendor_dlsym, .-vendor_dlsym\n"
        ".popsection\n");
