## The rules of tests/mpi/.
