! Commands and arguments are padded arrays, and count only at the root.
program spawn
  use checks
  use mpi_f08
  implicit none
  character(4096) :: myself
  character(12) :: arguments(2, 3), heard(2)
  character(MPI_MAX_LIBRARY_VERSION_STRING) :: version
  type(MPI_Comm) :: other
  integer :: codes(2), child, length

  call MPI_Init()
  call MPI_Comm_get_parent(other)
  if (other /= MPI_COMM_NULL) then
    call get_command_argument(1, heard(1))
    call get_command_argument(2, heard(2))
    call MPI_Send(heard, 24, MPI_CHARACTER, 0, 0, other)
    call MPI_Comm_disconnect(other)
    call MPI_Finalize()
    stop
  end if

  call start()
  call MPI_Get_library_version(version, length)
  if (index(version, 'MPICH Version:') > 0 .and. index(version, '4.0.') > 0 .and. &
      index(version, 'ch4:ucx') > 0) then
    print '(a)', 'vendor defect: no spawn with UCX'
    call MPI_Finalize()
    call finish()
    stop
  end if

  call get_command_argument(0, myself)
  arguments(1, :) = [character(12) :: ' two words', 'more', '']
  arguments(2, :) = [character(12) :: 'one', '', 'unseen']
  if (rank /= 0) arguments = 'no end'
  codes = -1
  call MPI_Comm_spawn_multiple(merge(2, huge(0), rank == 0), [myself, myself], arguments, [1, 1], &
                               [MPI_INFO_NULL, MPI_INFO_NULL], 0, MPI_COMM_WORLD, other, codes)
  if (rank == 0) then
    call check(all(codes == MPI_SUCCESS), 'the error codes')
    do child = 0, 1
      call MPI_Recv(heard, 24, MPI_CHARACTER, child, 0, other, MPI_STATUS_IGNORE)
      call check(all(heard == adjustl(arguments(child + 1, :2))), 'the arguments of a command')
    end do
  end if
  call MPI_Comm_disconnect(other)

  call MPI_Comm_spawn(myself, MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, other, &
                      MPI_ERRCODES_IGNORE)
  if (rank == 0) then
    call MPI_Recv(heard, 24, MPI_CHARACTER, 0, 0, other, MPI_STATUS_IGNORE)
    call check(all(heard == '') .and. MPI_ERRCODES_IGNORE(1) /= MPI_SUCCESS, 'the sentinels')
  end if
  call MPI_Comm_disconnect(other)
  call MPI_Finalize()
  call finish()
end program
