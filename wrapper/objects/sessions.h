/* MPI sessions, for a library that has none. */
#ifndef WRAPPER_SESSIONS_H
#define WRAPPER_SESSIONS_H

#include "models.h"

#pragma GCC visibility push(hidden)

/* sessions.c */
void own_sessions(void);

/* session_handlers.c */
void own_session_handlers(void);
/* Takes a reference, which MPI_Errhandler_free gives back. False if no session can have it. */
bool retain_session_handler(MPI_Errhandler handler);
/* `code` is in the vendor's values. */
void run_session_handler(MPI_Errhandler handler, MPI_Session session, int code);

#pragma GCC visibility pop

#endif
