! What the test programs share. It exports none of MPI's names, so any binding can be used with it.
module checks
  use, intrinsic :: iso_fortran_env, only: error_unit
  use mpi_f08
  implicit none
  private
  public :: start, check, finish, is_unsupported, error_class, rank, peer

  integer, protected :: rank = -1, peer = -1
  integer :: failures = 0

contains

  ! Follows MPI_Init.
  subroutine start()
    call PMPI_Comm_rank(MPI_COMM_WORLD, rank)
    peer = 1 - rank
  end subroutine

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    write (error_unit, '(a, i0, 2a)') 'rank ', rank, ' failed: ', what
    failures = failures + 1
  end subroutine

  integer function error_class(code)
    integer, intent(in) :: code
    call PMPI_Error_class(code, error_class)
  end function

  logical function is_unsupported(code)
    integer, intent(in) :: code
    is_unsupported = error_class(code) == MPI_ERR_UNSUPPORTED_OPERATION
  end function

  ! Follows MPI_Finalize.
  subroutine finish()
    if (failures > 0) error stop
    print '(a, i0, a)', 'rank ', rank, ' passed'
  end subroutine
end module
