#include "requests.h"

#include "registry.h"

/* What a request holds. */
struct operation {
  struct block *blocks;
  bool has_output; /* that is not yet delivered */
  bool abandoned;  /* its request was freed while running */
  MPI_Fint request;
  /* While a call on the request runs: */
  int position;
  struct operation *next;
};

/* By the request's integer. If C completes a request, its entry stays until the integer comes round
 * again, which bounds the memory. */
static struct registry operations;

static void free_operation(struct operation *operation) {
  if (!operation) return;
  free_blocks(operation->blocks);
  free(operation);
}

static bool has_output(const struct block *blocks) {
  while (blocks && !blocks->deliver) blocks = blocks->next;
  return blocks;
}

static bool is_complete(MPI_Request handle) {
  int complete = handle == MPI_REQUEST_NULL;
  if (!complete) PMPI_Request_get_status(handle, &complete, MPI_STATUS_IGNORE);
  return complete;
}

static void deliver_if_complete(struct operation *operation, MPI_Request handle) {
  if (!operation->has_output || !is_complete(handle)) return;
  deliver_blocks(operation->blocks);
  operation->has_output = false;
}

/* Without memory the blocks leak, since the vendor may be using them. */
static bool keep(struct operation *operation) {
  const struct operation *kept = NULL;
  while ((kept = registry_add(&operations, operation->request, operation)) && kept != operation)
    free_operation(registry_take(&operations, operation->request));
  return kept;
}

static struct block *take_lasting_blocks(struct call *call) {
  struct block *taken = NULL;
  for (struct block **link = &call->blocks; *link;) {
    struct block *block = *link;
    if (block->discard) {
      link = &block->next;
    } else {
      *link = block->next;
      block->next = taken;
      taken = block;
    }
  }
  return taken;
}

int hand_over_blocks(struct call *call, MPI_Request request, bool persistent) {
  struct block *blocks = take_lasting_blocks(call);
  if (!blocks) return MPI_SUCCESS;
  struct operation *operation = malloc(sizeof *operation);
  if (operation) {
    *operation = (struct operation){.blocks = blocks,
                                    .has_output = !persistent && has_output(blocks),
                                    .request = PMPI_Request_toint(request)};
    /* Requests that are complete from the start may share one handle. */
    deliver_if_complete(operation, request);
    if (keep(operation)) return MPI_SUCCESS;
  }
  fail_for_memory(call);
  return raise_on_comm(call, MPI_COMM_SELF);
}

static void restart(struct operation *operation) {
  for (struct block *block = operation->blocks; block; block = block->next)
    if (block->refresh) block->refresh(block->contents);
  operation->has_output = has_output(operation->blocks);
}

/* The entries leave the registry first: once C has freed a request, another thread may get its
 * integer. */
static void claim_operations(struct requests *requests) {
  for (int i = 0; i < requests->count; i++) {
    struct operation *operation = registry_take(&operations, requests->values[i]);
    if (!operation || operation->abandoned) {
      free_operation(operation);
      continue;
    }
    operation->position = i;
    operation->next = requests->operations;
    requests->operations = operation;
    if (requests->use == START_REQUESTS) restart(operation);
    if (requests->use != RELEASE_REQUESTS) continue;
    operation->abandoned = !is_complete(requests->handles[i]);
    if (!operation->abandoned) deliver_if_complete(operation, MPI_REQUEST_NULL);
  }
}

void open_requests(struct call *call, struct requests *requests, MPI_Fint *values, int count,
                   enum request_use use) {
  const bool few = count <= (int)(sizeof requests->few / sizeof(MPI_Request));
  requests->handles = few ? requests->few : scratch(call, count, sizeof(MPI_Request));
  requests->values = values;
  requests->count = requests->handles ? count : 0;
  requests->use = use;
  requests->operations = NULL;
  for (int i = 0; i < requests->count; i++) requests->handles[i] = PMPI_Request_fromint(values[i]);
  if (operations.size) claim_operations(requests);
}

static void settle(struct operation *operation, MPI_Request handle, enum request_use use) {
  if (operation->abandoned) {
    /* The vendor needs the blocks until it uses the integer again, which it may have already. */
    const struct operation *kept = registry_add(&operations, operation->request, operation);
    if (kept && kept != operation) free_operation(operation);
    return;
  }
  if (use == START_REQUESTS)
    operation->request = PMPI_Request_toint(handle);
  else
    deliver_if_complete(operation, handle);
  if (handle == MPI_REQUEST_NULL)
    free_operation(operation);
  else
    keep(operation);
}

void close_requests(struct requests *requests) {
  for (struct operation *operation = requests->operations, *next = NULL; operation;
       operation = next) {
    next = operation->next;
    settle(operation, requests->handles[operation->position], requests->use);
  }
  if (requests->use == INSPECT_REQUESTS) return;
  const MPI_Fint null = PMPI_Request_toint(MPI_REQUEST_NULL);
  for (int i = 0; i < requests->count; i++) {
    if (requests->handles[i] == MPI_REQUEST_NULL)
      requests->values[i] = null;
    else if (requests->use == START_REQUESTS) /* Open MPI may swap the request for a new one. */
      requests->values[i] = PMPI_Request_toint(requests->handles[i]);
  }
}

struct late_comm {
  MPI_Comm handle;
  MPI_Fint *value;
};

static void deliver_comm(void *contents) {
  const struct late_comm *comm = contents;
  *comm->value = PMPI_Comm_toint(comm->handle);
}

MPI_Comm *late_comm(struct call *call, MPI_Fint *value) {
  struct block *block = add_block(call, sizeof(struct late_comm));
  if (!block) return NULL;
  struct late_comm *comm = (void *)block->contents;
  *comm = (struct late_comm){MPI_COMM_NULL, value};
  block->deliver = deliver_comm;
  return &comm->handle;
}

void publish_late_comm(struct call *call) {
  struct block *block = call->blocks;
  const struct late_comm *comm = (void *)block->contents;
  deliver_comm(block->contents);
  if (comm->handle != MPI_COMM_NULL) block->deliver = NULL;
}
