#include "series.h"

static int started_already(struct compound *compound) {
  (void)compound;
  return MPI_SUCCESS;
}

void expect_requests(struct series *series, MPI_Count most, void (*finish)(struct compound *),
                     size_t state_size) {
  struct call *call = &series->call;
  if (series->form == NO_REQUEST) call->product = NEW_REQUEST;
  struct compound_rules *rules = call_allocate(call, 1, sizeof *rules);
  if (!rules) return;
  *rules = (struct compound_rules){
      .start = series->form == PERSISTENT_REQUEST ? NULL : started_already, .finish = finish};
  series->compound = call_add_compound(call, rules, narrow_int(call, most), state_size);
  if (series->compound) series->compound->part_count = 0;
}

int end_compound_series(struct series *series) {
  if (series->form != NO_REQUEST)
    return call_end_compound(&series->call, series->compound, series->request);
  MPI_Request request = MPI_REQUEST_NULL;
  const int code = call_end_compound(&series->call, series->compound, &request);
  return code == MPI_SUCCESS ? mpi.Wait(&request, MPI_STATUS_IGNORE) : code;
}
