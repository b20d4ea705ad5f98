/* A Fortran compiler ends a linker name with one underscore, with two (-fsecond-underscore) or with
 * none (-fno-underscoring). A procedure is defined under the first and has the others as aliases.
 */
#ifndef FORTRAN_LINKER_NAMES_H
#define FORTRAN_LINKER_NAMES_H

#define EXPORTED __attribute__((visibility("default")))
#define EXPORT_ALIAS(name, original)                                                               \
  EXPORTED extern __typeof__(original)(name) __attribute__((alias(#original)))

/* After the definition of `stem_`. */
#define EXPORT_OTHER_SPELLINGS(stem)                                                               \
  EXPORT_ALIAS(stem, stem##_);                                                                     \
  EXPORT_ALIAS(stem##__, stem##_)

/* `local_NAME`, for a call that no tool can intercept. */
#define LOCAL_ALIAS(name) static __typeof__(name) local_##name __attribute__((alias(#name)))

/* After the definition of `first_STEM_`: a reference without a version leads there, and one that is
 * linked today to `STEM_`. versions.map has the versions. */
#define EXPORT_AS_FIRST_VERSION(stem)                                                              \
  EXPORT_OTHER_SPELLINGS(first_##stem);                                                            \
  __asm__(".symver first_" #stem ", " #stem "@MPITRAMPOLINE_1\n"                                   \
          ".symver first_" #stem "_, " #stem "_@MPITRAMPOLINE_1\n"                                 \
          ".symver first_" #stem "__, " #stem "__@MPITRAMPOLINE_1")

/* Another Fortran name for the procedure `original_`. */
#define EXPORT_SYNONYM(stem, original)                                                             \
  EXPORT_ALIAS(stem, original##_);                                                                 \
  EXPORT_ALIAS(stem##_, original##_);                                                              \
  EXPORT_ALIAS(stem##__, original##_)

#endif
