/* Info objects for the times when an MPI 3 library has none: before MPI_Init and after
 * MPI_Finalize. Hold the lock throughout. */
#ifndef WRAPPER_INFO_STORE_H
#define WRAPPER_INFO_STORE_H

#include "infos.h"

#pragma GCC visibility push(hidden)

struct info_pair {
  char *key, *value;
};

struct stored_info {
  MPI_Info handle;  /* what the program holds: the vendor's handle, or one of our own */
  MPI_Info real;    /* the vendor's object, or MPI_INFO_NULL */
  bool in_vendor;   /* the contents are in `real`, not in `pairs` */
  MPI_Fint integer; /* what the vendor's MPI_Info_c2f gave before it finalized */
  int count;
  struct info_pair *pairs;
};

/* Recursive, since the vendor may call an error handler. */
void lock_infos(void);
void unlock_infos(void);

/* A record of the vendor's object, or for MPI_INFO_NULL an empty info of our own. Null if memory
 * runs out. */
struct stored_info *store_info(MPI_Info real);
struct stored_info *find_info(MPI_Info handle);
/* Among those that the vendor has left to us. */
struct stored_info *find_info_by_integer(MPI_Fint integer);
void forget_info(struct stored_info *info);

struct info_pair *find_pair(const struct stored_info *info, const char *key);
/* False if memory runs out. */
bool set_pair(struct stored_info *info, const char *key, const char *value);
void delete_pair(struct stored_info *info, struct info_pair *pair);

/* Copies every info out of the vendor, which is about to finalize, and each one stored later. */
void close_vendor_infos(void);
bool vendor_infos_are_open(void);

#pragma GCC visibility pop

#endif
