/* One collective of the program as a series of operations, in the same form: blocking, nonblocking
 * or persistent. A series of several requests is a compound. */
#ifndef WRAPPER_SERIES_H
#define WRAPPER_SERIES_H

#include "../datatypes/narrow.h"
#include "../provided.h"

#pragma GCC visibility push(hidden)

struct series {
  struct call call;
  enum call_product form;
  MPI_Comm comm;
  MPI_Info info;
  MPI_Request *request;
  struct compound *compound; /* null while the series is one operation */
};

static inline struct series *begin_series(struct series *series, const char *function,
                                          enum call_product form, MPI_Comm comm, MPI_Info info,
                                          MPI_Request *request) {
  call_begin(&series->call, ON_COMM(function, comm), form);
  series->form = form;
  series->comm = comm;
  series->info = info;
  series->request = request;
  series->compound = NULL;
  return series;
}

/* Makes room for so many requests, before the call has any memory. `finish` may be null. */
void expect_requests(struct series *series, MPI_Count most, void (*finish)(struct compound *),
                     size_t state_size);

static inline MPI_Request *next_request(struct series *series) {
  struct compound *compound = series->compound;
  return compound ? &compound->parts[compound->part_count++] : series->request;
}

int end_compound_series(struct series *series);

static inline int end_series(struct series *series) {
  if (UNLIKELY(series->compound)) return end_compound_series(series);
  return call_end(&series->call, series->call.error, series->request);
}

#pragma GCC visibility pop

/* Adds a collective in the series' form. The arguments are those before the communicator. */
#define ADD_COLLECTIVE(series, Name, Iname, ...)                                                   \
  ATTEMPT(&(series)->call, (series)->form == NO_REQUEST ? mpi.Name(__VA_ARGS__, (series)->comm)    \
                           : (series)->form == NEW_REQUEST                                         \
                               ? mpi.Iname(__VA_ARGS__, (series)->comm, next_request(series))      \
                               : mpi.Name##_init(__VA_ARGS__, (series)->comm, (series)->info,      \
                                                 next_request(series)))

/* The three large-count forms, from one function that takes a series and then `arguments`. */
#define DEFINE_FORMS(Name, Iname, function, parameters, arguments)                                 \
  static int large_##Name(UNPACKED parameters, MPI_Comm comm) {                                    \
    struct series series;                                                                          \
    begin_series(&series, "MPI_" #Name "_c", NO_REQUEST, comm, MPI_INFO_NULL, NULL);               \
    function(&series, UNPACKED arguments);                                                         \
    return end_series(&series);                                                                    \
  }                                                                                                \
  static int large_##Iname(UNPACKED parameters, MPI_Comm comm, MPI_Request *request) {             \
    struct series series;                                                                          \
    begin_series(&series, "MPI_" #Iname "_c", NEW_REQUEST, comm, MPI_INFO_NULL, request);          \
    function(&series, UNPACKED arguments);                                                         \
    return end_series(&series);                                                                    \
  }                                                                                                \
  static int large_##Name##_init(UNPACKED parameters, MPI_Comm comm, MPI_Info info,                \
                                 MPI_Request *request) {                                           \
    struct series series;                                                                          \
    begin_series(&series, "MPI_" #Name "_init_c", PERSISTENT_REQUEST, comm, info, request);        \
    function(&series, UNPACKED arguments);                                                         \
    return end_series(&series);                                                                    \
  }

#define PROVIDE_FORMS(Name, Iname)                                                                 \
  (PROVIDE(Name##_c, large_##Name), PROVIDE(Iname##_c, large_##Iname),                             \
   PROVIDE(Name##_init_c, large_##Name##_init))

#endif
