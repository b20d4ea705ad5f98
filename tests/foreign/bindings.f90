! A vendor's three Fortran bindings with their sentinels, on two ranks.
subroutine check(holds, what)
  logical :: holds
  character(*) :: what
  if (holds) return
  print *, 'failed: ', what
  error stop
end subroutine

subroutine with_include_file(rank)
  implicit none
  include 'mpif.h'
  integer :: rank, ranks, total, got, count, key, copy, ierror, status(MPI_STATUS_SIZE)
  integer(MPI_ADDRESS_KIND) :: value
  logical :: found

  call MPI_Comm_size(MPI_COMM_WORLD, ranks, ierror)
  total = rank + 1
  call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_INTEGER, MPI_SUM, MPI_COMM_WORLD, ierror)
  call check(ranks == 2 .and. total == 3, 'MPI_IN_PLACE')
  call MPI_Sendrecv(rank, 1, MPI_INTEGER, 1 - rank, 5, got, 1, MPI_INTEGER, MPI_ANY_SOURCE, &
                    MPI_ANY_TAG, MPI_COMM_WORLD, status, ierror)
  call MPI_Get_count(status, MPI_INTEGER, count, ierror)
  call check(status(MPI_SOURCE) == 1 - rank .and. status(MPI_TAG) == 5 .and. count == 1, 'status')
  call MPI_Recv(got, 1, MPI_INTEGER, MPI_PROC_NULL, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, ierror)
  call check(all(MPI_STATUS_IGNORE == 0), 'MPI_STATUS_IGNORE')

  call MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, value, found, ierror)
  call check(found .and. value >= 32767 .and. value <= huge(0), 'MPI_TAG_UB')
  call MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, key, value, ierror)
  call MPI_Comm_set_attr(MPI_COMM_WORLD, key, 77_MPI_ADDRESS_KIND, ierror)
  call MPI_Comm_dup(MPI_COMM_WORLD, copy, ierror)
  call MPI_Comm_get_attr(copy, key, value, found, ierror)
  call MPI_Comm_free(copy, ierror)
  call check(found .and. value == 77 .and. copy == MPI_COMM_NULL, 'MPI_COMM_DUP_FN')
end subroutine

subroutine with_module(rank)
  use mpi
  implicit none
  integer :: rank, ranks, bytes, absolute, graph, in, out, length, requests(2), ierror
  integer, volatile :: value
  integer(MPI_ADDRESS_KIND) :: address(1)
  character(MPI_MAX_OBJECT_NAME) :: name
  logical :: weighted

  call MPI_Comm_size(MPI_COMM_WORLD, ranks, ierror)
  call MPI_Sizeof(1.0d0, bytes, ierror)
  call check(bytes == 8, 'MPI_Sizeof')
  value = 10 + rank
  call MPI_Get_address(value, address(1), ierror)
  call MPI_Type_create_hindexed(1, [1], address, MPI_INTEGER, absolute, ierror)
  call MPI_Type_commit(absolute, ierror)
  call MPI_Ibcast(MPI_BOTTOM, 1, absolute, 1, MPI_COMM_WORLD, requests(1), ierror)
  requests(2) = MPI_REQUEST_NULL
  call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, ierror)
  call MPI_Type_free(absolute, ierror)
  call check(value == 11 .and. all(requests == MPI_REQUEST_NULL), 'MPI_BOTTOM')

  call MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, [1 - rank], MPI_UNWEIGHTED, 1, [1 - rank], &
                                      MPI_UNWEIGHTED, MPI_INFO_NULL, .false., graph, ierror)
  call MPI_Dist_graph_neighbors_count(graph, in, out, weighted, ierror)
  call MPI_Comm_set_name(graph, 'a graph ', ierror)
  call MPI_Comm_get_name(graph, name, length, ierror)
  call MPI_Comm_free(graph, ierror)
  call check(.not. weighted .and. name == 'a graph' .and. length == 7, 'MPI_UNWEIGHTED, names')
end subroutine

subroutine with_f08(rank)
  use mpi_f08
  implicit none
  integer :: rank, ranks, values(6)
  type(MPI_Request) :: request
  type(MPI_Status) :: status
  type(MPI_Op) :: op
  procedure(MPI_User_function) :: append_digits
  class(*), allocatable :: anything, another

  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  values = rank + 1
  call MPI_Op_create(append_digits, .false., op)
  call MPI_Allreduce(MPI_IN_PLACE, values(1:5:2), 3, MPI_INTEGER, op, MPI_COMM_WORLD)
  call MPI_Op_free(op)
  call check(all(values(1::2) == 12) .and. all(values(2::2) == rank + 1) .and. op == MPI_OP_NULL, 'a section')

  call MPI_Irecv(values, 2, MPI_INTEGER, MPI_ANY_SOURCE, 3, MPI_COMM_WORLD, request)
  call check(request /= MPI_REQUEST_NULL, 'a request')
  call MPI_Send([7, 8], 2, MPI_INTEGER, 1 - rank, 3, MPI_COMM_WORLD)
  call MPI_Wait(request, status)
  call check(status%MPI_SOURCE == 1 - rank .and. status%MPI_TAG == 3 .and. values(2) == 8, 'TYPE(MPI_Status)')

  allocate (anything, source=MPI_COMM_SELF)
  allocate (another, source=MPI_COMM_WORLD)
  call check(same_type_as(anything, another) .and. storage_size(anything) == 32, 'a polymorphic handle')
end subroutine

subroutine append_digits(from, to, length, datatype)
  use, intrinsic :: iso_c_binding
  use mpi_f08
  implicit none
  type(c_ptr), value :: from, to
  integer :: length
  type(MPI_Datatype) :: datatype
  integer, pointer :: left(:), right(:)

  call check(datatype == MPI_INTEGER, "the operator's datatype")
  call c_f_pointer(from, left, [length])
  call c_f_pointer(to, right, [length])
  right = 10 * left + right
end subroutine

program bindings
  use mpi_f08
  implicit none
  integer :: rank

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call with_include_file(rank)
  call with_module(rank)
  call with_f08(rank)
  call MPI_Finalize()
  print '(a, i0, a)', 'rank ', rank, ' passed'
end program
