/* Exports under names that a header may declare with other types. */
#ifndef FOREIGN_EXPORTS_H
#define FOREIGN_EXPORTS_H

#define EXPORTED __attribute__((visibility("default")))

#define EXPORT_AS(name, definition)                                                                \
  extern __typeof__(definition) exported_##name __asm__(#name)                                     \
      __attribute__((alias(#definition), visibility("default")))

#define EXPORT_POINTER(name, value) EXPORTED void *exported_##name __asm__(#name) = (value)

/* MPI_X and PMPI_X are one function, as in the vendors' libraries. */
#define EXPORT(name, function)                                                                     \
  EXPORT_AS(name, function);                                                                       \
  EXPORT_AS(P##name, function)

/* For generated functions: an EXPORT of the same name in a hand-written file takes their place. */
#define EXPORT_UNLESS_AMENDED(name, function)                                                      \
  __attribute__((weak)) EXPORT_AS(name, function);                                                 \
  __attribute__((weak)) EXPORT_AS(P##name, function)

#endif
