# Reads "vendor TITLE" lines, each followed by the output of `mpitrampoline info --functions`, and
# prints a Markdown table with a row for each group of functions.

function group(title, pattern) {
  titles[++groups] = title
  patterns[groups] = pattern
}

function cell(g, v,    text, k) {
  for (k = 1; k in kinds; k++) {
    if (count[g, v, kinds[k]] == size[g]) return kinds[k]
    if (count[g, v, kinds[k]]) text = text (text ? ", " : "") count[g, v, kinds[k]] " " kinds[k]
  }
  return text
}

# A function belongs to the last group that matches.
BEGIN {
  split("native amended provided unsupported", kinds)
  group("MPI 3.1", ".")
  group("Removed from MPI 1", "^MPI_(Address|Errhandler_(create|get|set)|Type_(extent|hindexed|hvector|lb|ub|struct))$")
  group("Large counts (`_c`)", "_c$")
  group("Handles as integers, Fortran statuses", "_(toint|fromint|c2f|f2c|c2f08|f082c|f2f08|f082f)$")
  group("`MPI_Abi_`", "^MPI_Abi_")
  group("GPU queries", "^MPIX_Query_")
  group("Other additions of MPI 4", "^MPI_(Info_(get_string|create_env)|Comm_idup_with_info|Request_get_status_.*|" \
        "Status_[gs]et_(error|source|tag)|Type_get_value_index|Remove_error_.*|Get_hw_resource_info)$")
  group("Persistent collectives", "([Gg]ather|[Ss]catter|[Rr]educe|lltoall|[Ss]can|Bcast|Barrier).*_init(_c)?$")
  group("`MPI_Isendrecv`", "^MPI_Isendrecv")
  group("Partitioned", "^MPI_P(send_init|recv_init|ready|arrived)")
  group("Sessions", "^MPI_Session_(call|create|finalize|get|init|set)|_from_(session_pset|groups?)$")
  group("Buffers of MPI 4.1", "(tach|flush)_buffer|^MPI_Buffer_i?flush")
  group("`MPI_T` events", "^MPI_T_(event|source|category_get.*events)")
}

$1 == "vendor" {
  vendors++
  head = head " " substr($0, length("vendor ") + 1) " |"
  rule = rule "---|"
  next
}

{
  for (g = groups; $1 !~ patterns[g]; g--) {}
  count[g, vendors, $2]++
  if (vendors == 1) size[g]++
}

END {
  print "| Functions |" head
  print "|---|" rule
  for (g = 1; g <= groups; g++) {
    row = "| " titles[g] " (" size[g] ") |"
    for (v = 1; v <= vendors; v++) row = row " " cell(g, v) " |"
    print row
  }
}
