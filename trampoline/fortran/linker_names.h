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

/* Another Fortran name for the procedure `original_`. */
#define EXPORT_SYNONYM(stem, original)                                                             \
  EXPORT_ALIAS(stem, original##_);                                                                 \
  EXPORT_ALIAS(stem##_, original##_);                                                              \
  EXPORT_ALIAS(stem##__, original##_)

#endif
