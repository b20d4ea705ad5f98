! A shared library that uses the sentinels of all three bindings.
subroutine use_sentinels(sums, known) bind(c)
  use, intrinsic :: iso_c_binding
  implicit none
  interface
    logical(c_bool) function c_knows_ignored_integers(status, statuses) bind(c)
      import
      integer(c_int) :: status(*), statuses(*)
    end function
  end interface
  integer(c_int) :: sums(3)
  logical(c_bool) :: known
  integer :: ierror
  external :: through_include_file
  sums = 1
  call through_include_file(sums(1))
  call through_mpi()
  call through_mpi_f08()

contains

  subroutine through_mpi()
    use mpi
    call MPI_Allreduce(MPI_IN_PLACE, sums(2), 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierror)
    known = c_knows_ignored_integers(MPI_STATUS_IGNORE, MPI_STATUSES_IGNORE)
  end subroutine

  subroutine through_mpi_f08()
    use mpi_f08
    call MPI_Allreduce(MPI_IN_PLACE, sums(3), 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD)
  end subroutine
end subroutine

subroutine through_include_file(total)
  implicit none
  include 'mpif.h'
  integer :: total, ierror
  call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierror)
end subroutine
