AC_INIT([consumer], [1])
AC_PROG_CC([mpicc])
AC_CHECK_HEADER([mpi.h], [], [AC_MSG_ERROR([no mpi.h])])
AC_CHECK_FUNC([MPI_Abi_get_version], [], [AC_MSG_ERROR([no MPI 5.0])])
AC_PROG_CXX([mpicxx])
AC_PROG_FC([mpifort])
AC_CONFIG_FILES([Makefile:rules.in])
AC_OUTPUT
