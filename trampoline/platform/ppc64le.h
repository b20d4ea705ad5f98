/* Little-endian POWER; processor.h says what each name means. */
#define RELOCATION_FOR_CALL R_PPC64_JMP_SLOT
#define RELOCATION_IN_GOT R_PPC64_GLOB_DAT
#define RELOCATION_IN_DATA R_PPC64_ADDR64
#define RELOCATION_COPY R_PPC64_COPY
#define ADDEND_COUNTS_ONLY_IN_DATA 0

#define DLSYM_STAND_IN_CODE                                                                        \
  "addis 2, 12, .TOC.-dlsym_stand_in@ha\n addi 2, 2, .TOC.-dlsym_stand_in@l\n"                     \
  "mflr 0\n std 0, 16(1)\n stdu 1, -48(1)\n std 3, 32(1)\n std 4, 40(1)\n"                         \
  "bl choose_dlsym\n nop\n mr 12, 3\n"                                                             \
  "ld 3, 32(1)\n ld 4, 40(1)\n addi 1, 1, 48\n ld 0, 16(1)\n mtlr 0\n"                             \
  "mtctr 12\n bctr\n"

#define DEBIAN_TRIPLET "powerpc64le-linux-gnu"
