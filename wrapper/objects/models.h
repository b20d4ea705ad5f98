/* The world model and our sessions share the vendor's one MPI_Init and MPI_Finalize. */
#ifndef WRAPPER_MODELS_H
#define WRAPPER_MODELS_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

/* models.c */
void share_vendor_between_models(void);
/* Starts the vendor if need be, and keeps it running until release_vendor. False if it has ended.
 */
bool retain_vendor(void);
void release_vendor(void);

/* final_attributes.c: the attributes whose callbacks MPI_Finalize runs. */
void follow_final_attributes(void);
int delete_final_attributes(void);

#pragma GCC visibility pop

#endif
