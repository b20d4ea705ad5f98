#include "runtime.h"

struct runtime_mpi runtime_mpi;
