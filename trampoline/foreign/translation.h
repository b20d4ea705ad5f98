/* All that the generated functions call. */
#ifndef FOREIGN_TRANSLATION_H
#define FOREIGN_TRANSLATION_H

#include "fronts.h"
#include "handle_pairs.h"
#include "statuses.h"
#include "trampoline/runtime/closures.h"
#include "trampoline/runtime/integer_arrays.h"
#include "trampoline/runtime/late_outputs.h"
#include "trampoline/runtime/request_arrays.h"

#pragma GCC visibility push(hidden)

static inline void write_comm(void *output, MPI_Comm comm) {
  *(foreign_comm *)output = comm_from_abi(comm);
}

/* foreign_reductions.c: a way into a reduction that is quicker than a closure, or null. */
mpt_address quick_User_function(mpt_address function);

/* quick_posts.c */
void choose_posts(const struct mpt_direct *mode);

/* quick_waits.c */
__typeof__(foreign_Wait) quick_Wait;
__typeof__(foreign_Waitall) quick_Waitall;
void follow_direct_mode(const struct mpt_direct *mode);

COLD int finish_with_request_slowly(int code, foreign_request *theirs, const MPI_Request *request);

/* `finish` for a call that starts a request. Its quick path calls nothing, so the function need not
 * save registers for it. */
ALWAYS_INLINE int finish_with_request(int code, foreign_request *theirs,
                                      const MPI_Request *request) {
  if (UNLIKELY(needs_conclusion(code) || *request == request_null() ||
               (IS_INT(request) && !has_suggested_integer(BITS(*request)))))
    return finish_with_request_slowly(code, theirs, request);
  *theirs =
      (foreign_request)(IS_INT(request) ? suggested_integer(BITS(*request)) : -BITS(*request));
  return code;
}

#pragma GCC visibility pop

#endif
