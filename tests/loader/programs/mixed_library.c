#include "mixed.h"

#include <assert.h>
#include <stddef.h>

void use_and_free(struct handles *theirs) {
#ifdef MPI_ABI_VERSION
  static
#endif
      const struct handles own = PREDEFINED_HANDLES;
  assert(own.world == theirs->world && own.type == theirs->type && own.op == theirs->op);
  assert(own.null_comm == theirs->null_comm && own.null_type == theirs->null_type);
  assert(own.null_request == theirs->null_request && own.invalid_keyval == theirs->invalid_keyval);

  int *attribute = NULL;
  int found = 0;
  MPI_Comm_get_attr(theirs->copy, theirs->keyval, &attribute, &found);
  assert(found && *attribute == 42);
  int sum = 0;
  MPI_Allreduce(attribute, &sum, 1, theirs->type, own.op, theirs->copy);
  assert(sum == 42);
  MPI_Comm_free(&theirs->copy);
  MPI_Comm_free_keyval(&theirs->keyval);
}
