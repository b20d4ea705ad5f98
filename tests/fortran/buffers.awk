# Prints a Fortran program from buffer-kinds. Each buffer is sent and received in blocking,
# nonblocking and persistent calls, and compared with what plain assignment gives. `module` is mpi or
# mpi_f08.

function lines(text) {
  gsub(/; /, "\n", text)
  return text
}

function transfer_with(buffer) {
  print "select case (way)"
  print "case (1); call MPI_Send(" buffer ", n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, code)"
  print "case (2); call MPI_Isend(" buffer ", n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, request, code)"
  print "case (3); call MPI_Send_init(" buffer ", n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, request, code)"
  if ($1 !~ /r/) {
    print "case (4); call MPI_Recv(" buffer ", n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE, code)"
    print "case (5); call MPI_Irecv(" buffer ", n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, request, code)"
    print "case (6); call MPI_Recv_init(" buffer ", n, MPI_INTEGER, 0, 0, MPI_COMM_SELF, request, code)"
  }
  print "end select\ncall end_transfer(way)"
}

function print_kind(    plain, target) {
  plain = $5 != "" ? $5 : $4
  target = $2 ~ /pointer|parameter/ ? "" : ", target"
  sub(/ ::/, target " ::", $2)
  print "subroutine kind_" FNR "(way, by_mpi)\ninteger :: way\nlogical :: by_mpi"
  print "integer, target :: v(12)\ntype(point), target :: t(6)\ntype(more), target :: e(6)\n" lines($2)
  print "call fill(v, t, e)\n" lines($3)
  print "if (.not. by_mpi) then\nn = size(" plain ") * storage_size(" plain ") / 32"
  print "if (way <= 3) want = transfer([" plain "], [0], n)"
  if ($1 !~ /r/) {
    print "if (way > 3) " plain " = reshape(transfer(incoming, [" plain "], size(" plain ")), shape(" plain "))"
    print "if (way > 3) want = transfer(" $6 ", [0])"
  }
  print "return\nend if\ncall begin_transfer(way)"
  if ($7 != "") print "call pass(" $4 ")"
  else transfer_with($4)
  print "if (way <= 3) call judge(" FNR ", way, received(:n), ." ($1 ~ /t/ ? "true" : "false") ".)"
  print "if (way > 3) call judge(" FNR ", way, transfer(" $6 ", [0]), ." ($1 ~ /t/ ? "true" : "false") ".)"
  if ($7 != "") {
    sub(/ ::/, ", target ::", $7)
    print "contains\nsubroutine pass(b)\n" $7
    transfer_with($8)
    print "end subroutine"
  }
  print "end subroutine"
}

BEGIN {
  FS = " *[|]"
  print "module kinds\nuse buffer_support\nuse " module "\nimplicit none\ncontains"
}

/^#/ || (module == "mpi" && $1 ~ /8/) { next }

{
  print_kind()
  for (way = 1; way <= ($1 ~ /r/ ? 3 : 6); way++) {
    # Without mpi_f08, the standard lets only a contiguous buffer outlast its call.
    if (module == "mpi" && $1 !~ /c/ && way % 3 != 1) continue
    calls = calls "call kind_" FNR "(" way ", .false.)\ncall soil_stack()\ncall kind_" FNR "(" way ", .true.)\n"
  }
}

END {
  print "end module\nprogram buffers\nuse kinds\ncall begin_program()\n" calls "call end_program()\nend program"
}
