/* 64-bit Arm; processor.h says what each name means. */
#define RELOCATION_FOR_CALL R_AARCH64_JUMP_SLOT
#define RELOCATION_IN_GOT R_AARCH64_GLOB_DAT
#define RELOCATION_IN_DATA R_AARCH64_ABS64
#define RELOCATION_COPY R_AARCH64_COPY
#define ADDEND_COUNTS_ONLY_IN_DATA 0

#define DLSYM_STAND_IN_CODE                                                                        \
  "hint 34\n" /* bti c */                                                                          \
  "stp x29, x30, [sp, -32]!\n stp x0, x1, [sp, 16]\n"                                              \
  "bl choose_dlsym\n mov x16, x0\n"                                                                \
  "ldp x0, x1, [sp, 16]\n ldp x29, x30, [sp], 32\n"                                                \
  "br x16\n"

#define DEBIAN_TRIPLET "aarch64-linux-gnu"
