! jacobi.c in Fortran, with the same result: the temperature of a square plate with one hot edge.
! Each rank holds a band of columns and trades the outer ones with its neighbours at every step.
!
!   mpifort jacobi.f90 -o jacobi
!   mpiexec -n 2 ./jacobi
program jacobi
  use mpi
  implicit none
  integer, parameter :: side = 32, steps = 100
  ! A band has columns 1 to `columns`, framed by a halo or the plate's edge on every side.
  double precision :: plate(0:side + 1, 0:side + 1) = 0, change, mine, total
  integer :: line, rank, ranks, left, right, columns, step, ierror

  call MPI_Init(ierror)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, ierror)
  if (ranks > side) then
    print '(a, i0, a)', 'jacobi: the plate has ', side, ' columns; use at most that many ranks'
    call MPI_Abort(MPI_COMM_WORLD, 1, ierror)
  end if
  call MPI_Cart_create(MPI_COMM_WORLD, 1, [ranks], [.false.], .false., line, ierror)
  call MPI_Comm_rank(line, rank, ierror)
  call MPI_Cart_shift(line, 0, 1, left, right, ierror)

  columns = side/ranks + merge(1, 0, rank < mod(side, ranks))
  if (left == MPI_PROC_NULL) plate(1:side, 0) = 100

  do step = 1, steps
    call exchange_halos()
    call relax()
    call MPI_Allreduce(MPI_IN_PLACE, change, 1, MPI_DOUBLE_PRECISION, MPI_MAX, line, ierror)
  end do

  mine = sum(plate(1:side, 1:columns))
  call MPI_Reduce(mine, total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, 0, line, ierror)
  if (rank == 0) print '(a, i0, a, f0.4, a, f6.4)', 'After ', steps, ' steps: mean temperature ', &
    total/side**2, ', last change ', change

  call MPI_Comm_free(line, ierror)
  call MPI_Finalize(ierror)

contains

  ! At the plate's edge the neighbour is MPI_PROC_NULL, so the edge keeps its temperature.
  subroutine exchange_halos()
    integer, parameter :: datatype = MPI_DOUBLE_PRECISION
    integer :: requests(4)
    call MPI_Irecv(plate(1, 0), side, datatype, left, 0, line, requests(1), ierror)
    call MPI_Irecv(plate(1, columns + 1), side, datatype, right, 0, line, requests(2), ierror)
    call MPI_Isend(plate(1, 1), side, datatype, left, 0, line, requests(3), ierror)
    call MPI_Isend(plate(1, columns), side, datatype, right, 0, line, requests(4), ierror)
    call MPI_Waitall(4, requests, MPI_STATUSES_IGNORE, ierror)
    call MPI_F_sync_reg(plate)
  end subroutine

  ! Sets `change` to the largest change of any point.
  subroutine relax()
    double precision :: next(side, columns)
    next = (plate(1:side, 0:columns - 1) + plate(1:side, 2:columns + 1) + &
            plate(0:side - 1, 1:columns) + plate(2:side + 1, 1:columns))/4
    change = maxval(abs(next - plate(1:side, 1:columns)))
    plate(1:side, 1:columns) = next
  end subroutine
end program
