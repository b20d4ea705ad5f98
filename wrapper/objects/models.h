/* The world model and our sessions share the vendor's one MPI_Init and MPI_Finalize. */
#ifndef WRAPPER_MODELS_H
#define WRAPPER_MODELS_H

#include "../vendor/own_errors.h"

#pragma GCC visibility push(hidden)

/* models.c */
void share_vendor_between_models(void);
/* For a vendor that has sessions, but cannot start one after its MPI_Finalize. */
void keep_vendor_for_late_sessions(void);
/* Starts the vendor if need be, and keeps it running until release_vendor. False if it has ended.
 */
bool retain_vendor(void);
void release_vendor(void);

/* freed_requests.c. Unless it does so from the start, it sleeps until MPI_Request_free is woken. */
void keep_freed_requests(bool from_the_start);
void complete_freed_requests(void);
/* Frees them below, now and from now on. */
void stop_keeping_requests(void);

/* final_attributes.c: the attributes whose callbacks MPI_Finalize runs. */
void follow_final_attributes(void);
int delete_final_attributes(void);

#pragma GCC visibility pop

#endif
