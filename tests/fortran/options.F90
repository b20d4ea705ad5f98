! What compiler options could break, on one rank. BINDING is 1 for mpif.h, 2 for mpi, 3 for mpi_f08.
program options
#if BINDING == 2
  use mpi
#elif BINDING == 3
  use mpi_f08
#endif
  implicit none
#if BINDING == 1
  include 'mpif.h'
#endif
#if BINDING == 3
#define HANDLE(name) type(name)
#else
#define HANDLE(name) integer
#endif
  HANDLE(MPI_File) :: file
  HANDLE(MPI_Comm) :: copy
  integer(MPI_ADDRESS_KIND), parameter :: five = 5
  integer(MPI_ADDRESS_KIND) :: attribute
  integer :: ierror, keyval, bytes, number, received
  real(8) :: before
  logical :: found

  call MPI_Init(ierror)
  before = MPI_Wtime()
  if (.not. (MPI_Wtick() > 0 .and. MPI_Wtick() < 0.1)) error stop 'MPI_Wtick'

  number = 7
  call MPI_Allreduce(MPI_IN_PLACE, number, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_SELF, ierror)
  call MPI_Sendrecv(number, 1, MPI_INTEGER, 0, 0, received, 1, MPI_INTEGER, 0, 0, MPI_COMM_SELF, &
                    MPI_STATUS_IGNORE, ierror)
  if (received /= 7) error stop 'sentinels'
  call MPI_Sizeof(before, bytes, ierror)
  if (bytes /= 8) error stop 'MPI_Sizeof'
  call MPI_F_sync_reg(number)

  call MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, keyval, five, ierror)
  call MPI_Comm_set_attr(MPI_COMM_SELF, keyval, five, ierror)
  call MPI_Comm_dup(MPI_COMM_SELF, copy, ierror)
  call MPI_Comm_get_attr(copy, keyval, attribute, found, ierror)
  if (.not. found .or. attribute /= five) error stop 'predefined callbacks'
  call MPI_Comm_free(copy, ierror)

  call MPI_File_open(MPI_COMM_SELF, '  padded.data ', MPI_MODE_CREATE + MPI_MODE_WRONLY + &
                     MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, file, ierror)
  inquire (file='padded.data', exist=found)
  if (.not. found) error stop 'blanks before a file name'
  call MPI_File_set_view(file, 0_MPI_OFFSET_KIND, MPI_BYTE, MPI_BYTE, ' native', MPI_INFO_NULL, ierror)
  if (ierror /= MPI_SUCCESS) error stop 'blanks before a data representation'
  call MPI_File_close(file, ierror)

  if (.not. (PMPI_Wtime() > before .and. MPI_Wtime() < before + 1000)) error stop 'MPI_Wtime'
  call MPI_Finalize(ierror)
  print '(a)', 'passed'
end program
