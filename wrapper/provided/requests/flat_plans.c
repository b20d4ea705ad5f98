#include "flat_plans.h"

#include "../datatypes/type_building.h"
#include "channels.h"
#include "persistent.h"

/* Beyond the first two, the vendor's algorithms are worth a communicator. MPICH has 2,048. */
enum { MOST_MEMBERS = 8, MOST_OPERAND_BYTES = 64 << 20, MOST_PRIVATE_COMMS = 1024 };

struct snapshot {
  struct snapshot *next;
  struct data source, copy;
};

struct flat {
  struct line line;
  int tag;
  struct map_entry claim; /* on the tag, while it is active */
  struct snapshot *snapshots;
  struct data result;
  MPI_Op op;
  void **operands; /* all but the last, which arrives in the result */
  int operand_count;
};

static struct site site_of(const struct flat *flat, const char *function) {
  return ON_COMM(function, (MPI_Comm)flat->line.record->comm);
}

static int start_flat(struct compound *compound) {
  struct flat *flat = compound->state;
  if (!claim_key(&flat->claim, mix_names(BITS(flat->line.comm), (uint64_t)flat->tag)))
    return raise_error(site_of(flat, "MPI_Start"), ABI_ERR_OTHER,
                       "an active persistent collective has the same internal tag. Complete that "
                       "first, or free this one and make it again");
  int code = MPI_SUCCESS;
  for (const struct snapshot *s = flat->snapshots; s && code == MPI_SUCCESS; s = s->next)
    code = mpi.Pack_c(s->source.buffer, s->source.count, s->source.type, (void *)s->copy.buffer,
                      s->copy.count, &(MPI_Count){0}, flat->line.comm);
  for (int i = 0; i < compound->part_count && code == MPI_SUCCESS; i++)
    if (compound->parts[i] != MPI_REQUEST_NULL) code = mpi.Start(&compound->parts[i]);
  if (code != MPI_SUCCESS) give_up_key(&flat->claim);
  raise_from_line(flat->line, code);
  return code;
}

static void finish_flat(struct compound *compound) {
  struct flat *flat = compound->state;
  give_up_key(&flat->claim);
  raise_from_line(flat->line, compound->error);
  for (int i = flat->operand_count - 1; i >= 0 && compound->error == MPI_SUCCESS; i--)
    compound->error = mpi.Reduce_local_c(flat->operands[i], (void *)flat->result.buffer,
                                         flat->result.count, flat->result.type, flat->op);
}

static int refuse_cancel(struct compound *compound) {
  return raise_error(site_of(compound->state, "MPI_Cancel"), ABI_ERR_REQUEST,
                     "a collective request cannot be cancelled");
}

static bool is_usable(MPI_Datatype type) {
  return type != MPI_DATATYPE_NULL && !is_datatype_marker(type);
}

static MPI_Count bytes_in(struct call *call, struct data data) {
  MPI_Count size = 0;
  if (data.count < 0) call_fail(call, ABI_ERR_COUNT, "the count is negative");
  if (data.count > 0 && !is_usable(data.type))
    call_fail(call, ABI_ERR_TYPE, "the datatype is null, or this MPI library does not have it");
  if (data.count > 0) ATTEMPT(call, mpi.Type_size_c(data.type, &size));
  return checked_product(call, size, data.count);
}

static bool suits_flat(struct plan *plan, struct data reduced) {
  const MPI_Count bytes = bytes_in(&plan->call, reduced);
  if (plan->size <= 2 || (plan->size <= MOST_MEMBERS && bytes <= MOST_OPERAND_BYTES / plan->size))
    return true;
  int most = private_comm_count;
  ATTEMPT(&plan->call, vendor.Allreduce(MPI_IN_PLACE, &most, 1, MPI_INT, MPI_MAX, plan->comm));
  return most >= MOST_PRIVATE_COMMS;
}

bool begin_plan(struct plan *plan, const char *function, MPI_Comm comm, struct data reduced,
                bool is_sparse) {
  static const struct compound_rules rules = {start_flat, NULL, finish_flat, refuse_cancel};
  struct call *call = &plan->call;
  call_begin(call, ON_COMM(function, comm), PERSISTENT_REQUEST);
  plan->comm = comm;
  plan->rank = plan->parts_used = 0;
  plan->size = count_group(call, comm);
  int inter = 0;
  ATTEMPT(call, vendor.Comm_test_inter(comm, &inter));
  ATTEMPT(call, vendor.Comm_rank(comm, &plan->rank));
  if (!call->error && (inter || !has_lines(comm) || !(is_sparse || suits_flat(plan, reduced))) &&
      !call->error)
    return false;
  const int parts =
      is_sparse ? count_sources(call, comm) + count_destinations(call, comm) : 2 * plan->size;
  const struct line line = line_to(call, comm, plan->rank);
  plan->compound = call_add_compound(call, &rules, parts, sizeof(struct flat));
  if (!plan->compound) return true;
  const uint64_t tags = (uint64_t)tags_per_use();
  *(struct flat *)plan->compound->state = (struct flat){
      line, .tag = (int)((line.record->name % tags + line.record->flat_count) % tags)};
  return true;
}

static void add_part(struct plan *plan, unsigned how, int peer, struct data data) {
  if (peer == MPI_PROC_NULL) return;
  bytes_in(&plan->call, data);
  if (plan->call.error) return;
  const struct flat *flat = plan->compound->state;
  const struct line line = line_beside(&plan->call, flat->line, plan->comm, peer);
  const struct line_message message = {data.buffer, data.count, data.count ? data.type : MPI_BYTE,
                                       FOR_FLAT_COLLECTIVES, flat->tag};
  ATTEMPT(&plan->call,
          post_on_line(line, how | PERSISTS, message, &plan->compound->parts[plan->parts_used++]));
}

void plan_receive(struct plan *plan, int peer, struct data data) {
  add_part(plan, RECEIVES, peer, data);
}

void plan_send(struct plan *plan, int peer, struct data data) { add_part(plan, SENDS, peer, data); }

struct data plan_snapshot(struct plan *plan, struct data data) {
  const MPI_Count bytes = bytes_in(&plan->call, data);
  if (bytes == 0) return (struct data){NULL, 0, MPI_BYTE};
  const struct data copy = {call_allocate(&plan->call, bytes, 1), bytes, MPI_PACKED};
  keep_datatype(&plan->call, data.type);
  struct snapshot *snapshot = call_allocate(&plan->call, 1, sizeof *snapshot);
  if (!snapshot) return copy;
  struct flat *flat = plan->compound->state;
  *snapshot = (struct snapshot){flat->snapshots, data, copy};
  flat->snapshots = snapshot;
  return copy;
}

/* Memory for the data in its own layout, and the address that the datatype counts from. */
static void *allocate_like(struct call *call, struct data data) {
  MPI_Count lowest = 0, span = 0;
  ATTEMPT(call, mpi.Type_get_true_extent_c(data.type, &lowest, &span));
  const MPI_Count last = checked_product(call, data.count - 1, extent_of(call, data.type));
  if (last < 0) lowest += last;
  const MPI_Count padding = lowest & (MPI_Count)(_Alignof(max_align_t) - 1);
  return element_at(call_allocate(call, padding + span + (last < 0 ? -last : last), 1),
                    padding - lowest, 1);
}

void plan_reduction(struct plan *plan, int members, struct data result, MPI_Op op) {
  struct call *call = &plan->call;
  if (op == MPI_OP_NULL) call_fail(call, ABI_ERR_OP, "the operator is null");
  const int count = bytes_in(call, result) > 0 && members > 0 ? members - 1 : 0;
  void **operands = call_allocate(call, count, sizeof *operands);
  if (count > 0) keep_datatype(call, result.type), keep_op(call, op);
  for (int i = 0; i < members && !call->error; i++) {
    struct data operand = result;
    if (i < count) operand.buffer = operands[i] = allocate_like(call, result);
    plan_receive(plan, i, operand);
  }
  if (call->error) return;
  struct flat *flat = plan->compound->state;
  flat->result = result, flat->op = op;
  flat->operands = operands, flat->operand_count = count;
}

int end_plan(struct plan *plan, MPI_Request *request) {
  if (!plan->call.error && request)
    ((const struct flat *)plan->compound->state)->line.record->flat_count++;
  return call_end_compound(&plan->call, plan->compound, request);
}
