/* All that the generated functions call. */
#ifndef FOREIGN_CONVERSIONS_H
#define FOREIGN_CONVERSIONS_H

#include "arrays.h"
#include "fronts.h"
#include "handles.h"
#include "statuses.h"
#include "wrapper/common/closures.h"

#pragma GCC visibility push(hidden)

/* operators.c: a way into a reduction that is quicker than a closure, or null. */
mpt_address quick_User_function(mpt_address function);

COLD int finish_with_request_slowly(int code, foreign_request *theirs, const MPI_Request *request);

/* `finish` for a call that starts a request. Its quick path calls nothing, so the function need not
 * save registers for it. */
ALWAYS_INLINE int finish_with_request(int code, foreign_request *theirs,
                                      const MPI_Request *request) {
  if (UNLIKELY(!is_plain_success(code) || *request == request_null() ||
               (IS_INT(request) && !has_suggested_integer(BITS(*request)))))
    return finish_with_request_slowly(code, theirs, request);
  *theirs =
      (foreign_request)(IS_INT(request) ? suggested_integer(BITS(*request)) : -BITS(*request));
  return code;
}

#pragma GCC visibility pop

#endif
