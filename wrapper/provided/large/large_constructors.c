/* The large-count datatype constructors. The vendor's own constructor serves while the total of
 * elements fits an int: Open MPI multiplies and adds block lengths as ints. */
#include "../datatypes/type_building.h"
#include "large_contents.h"

static bool all_fit(MPI_Count length, const MPI_Count values[]) {
  for (MPI_Count i = 0; i < length; i++)
    if (!fits_int(values[i])) return false;
  return true;
}

static bool product_fits(int length, const MPI_Count values[]) {
  int total = 1;
  for (int i = 0; i < length; i++)
    if (!fits_int(values[i]) || __builtin_mul_overflow(total, values[i], &total)) return false;
  return true;
}

static int *to_ints(struct call *call, MPI_Count length, const MPI_Count values[]) {
  int *ints = call_allocate(call, length, sizeof *ints);
  for (MPI_Count i = 0; i < length && ints; i++) ints[i] = (int)values[i];
  return ints;
}

static MPI_Aint *to_bytes(struct call *call, MPI_Count length, const MPI_Count values[],
                          MPI_Count unit) {
  MPI_Aint *bytes = call_allocate(call, length, sizeof *bytes);
  for (MPI_Count i = 0; i < length && bytes; i++) bytes[i] = checked_product(call, values[i], unit);
  return bytes;
}

/* Whether the arrays can be read. */
static bool begin(struct call *call, const char *function,
                  const struct constructor_arguments *arguments, const MPI_Datatype *newtype) {
  call_begin(call, ON_NOTHING(function), NO_REQUEST);
  bool missing = !newtype || (arguments->type_count > 0 && !arguments->types);
  for (int run = 0; run < MAX_INT_RUNS; run++)
    missing |= arguments->ints[run].length > 0 && !arguments->ints[run].values;
  for (int run = 0; run < MAX_COUNT_RUNS; run++) {
    MPI_Count length = arguments->counts[run].length;
    missing |= length > 0 && !arguments->counts[run].values;
    if (length < 0) call_fail(call, ABI_ERR_COUNT, "the length of the arrays is negative");
    if (length > INT_MAX)
      call_fail(call, ABI_ERR_COUNT, "this MPI cannot list more than INT_MAX blocks; nest types");
  }
  if (missing) ATTEMPT(call, raise_null_argument(call->site));
  return !call->error;
}

static int finish(struct call *call, const struct constructor_arguments *arguments,
                  MPI_Datatype type, MPI_Datatype *newtype) {
  remember_arguments(call, type, arguments);
  if (call->error)
    discard_type(type);
  else
    *newtype = type;
  return call_end(call, call->error, NULL);
}

static int contiguous(MPI_Count count, MPI_Datatype old, MPI_Datatype *newtype) {
  struct constructor_arguments arguments = {MPI_COMBINER_CONTIGUOUS, .counts = {{1, &count}}, 1,
                                            &old, fits_int(count)};
  struct call call;
  if (!begin(&call, "MPI_Type_contiguous_c", &arguments, newtype)) return call.error;
  return finish(&call, &arguments, contiguous_type(&call, count, old), newtype);
}

static int resized(MPI_Datatype old, MPI_Count lb, MPI_Count extent, MPI_Datatype *newtype) {
  struct constructor_arguments arguments = {MPI_COMBINER_RESIZED,
                                            .counts = {{1, &lb}, {1, &extent}}, 1, &old, true};
  struct call call;
  if (!begin(&call, "MPI_Type_create_resized_c", &arguments, newtype)) return call.error;
  MPI_Datatype type = MPI_DATATYPE_NULL;
  ATTEMPT(&call, mpi.Type_create_resized(old, lb, extent, &type));
  return finish(&call, &arguments, type, newtype);
}

static int strided(const char *function, int combiner, MPI_Count count, MPI_Count length,
                   MPI_Count stride, MPI_Datatype old, MPI_Datatype *newtype) {
  bool in_bytes = combiner == MPI_COMBINER_HVECTOR;
  const MPI_Count values[] = {count, length, stride};
  struct constructor_arguments arguments = {combiner, .counts = {{3, values}}, 1, &old,
                                            product_fits(2, values) &&
                                                (in_bytes || fits_int(stride))};
  struct call call;
  if (!begin(&call, function, &arguments, newtype)) return call.error;
  MPI_Datatype type = MPI_DATATYPE_NULL;
  if (!arguments.narrowed) {
    if (!in_bytes) stride = checked_product(&call, stride, extent_of(&call, old));
    MPI_Datatype block = contiguous_type(&call, length, old);
    type = repeated_type(&call, length == 0 && count > 0 ? 0 : count, stride, block);
    discard_type(block);
  } else if (in_bytes) {
    ATTEMPT(&call, mpi.Type_create_hvector((int)count, (int)length, stride, old, &type));
  } else {
    ATTEMPT(&call, mpi.Type_vector((int)count, (int)length, (int)stride, old, &type));
  }
  return finish(&call, &arguments, type, newtype);
}

static int vector(MPI_Count count, MPI_Count length, MPI_Count stride, MPI_Datatype old,
                  MPI_Datatype *newtype) {
  return strided("MPI_Type_vector_c", MPI_COMBINER_VECTOR, count, length, stride, old, newtype);
}

static int hvector(MPI_Count count, MPI_Count length, MPI_Count stride, MPI_Datatype old,
                   MPI_Datatype *newtype) {
  return strided("MPI_Type_create_hvector_c", MPI_COMBINER_HVECTOR, count, length, stride, old,
                 newtype);
}

/* The five constructors that list blocks. One length, or one type, may stand for all. */
struct blocks {
  int combiner;
  MPI_Count count;
  const MPI_Count *lengths, *displacements;
  const MPI_Datatype *types;
  bool one_length, in_bytes;
};

static MPI_Count block_length(const struct blocks *blocks, MPI_Count i) {
  return blocks->lengths[blocks->one_length ? 0 : i];
}

static MPI_Datatype block_type(const struct blocks *blocks, MPI_Count i) {
  return blocks->types[blocks->combiner == MPI_COMBINER_STRUCT ? i : 0];
}

static bool blocks_fit(const struct blocks *blocks) {
  int total = 0;
  for (MPI_Count i = 0; i < blocks->count; i++)
    if (__builtin_add_overflow(total, block_length(blocks, i), &total)) return false;
  return all_fit(blocks->one_length ? 1 : blocks->count, blocks->lengths) &&
         (blocks->in_bytes || all_fit(blocks->count, blocks->displacements));
}

static MPI_Datatype narrowed_blocks(struct call *call, const struct blocks *blocks) {
  int count = (int)blocks->count;
  int *lengths = to_ints(call, blocks->one_length ? 1 : count, blocks->lengths);
  int *indices = blocks->in_bytes ? NULL : to_ints(call, count, blocks->displacements);
  MPI_Aint *bytes = blocks->in_bytes ? to_bytes(call, count, blocks->displacements, 1) : NULL;
  const MPI_Datatype *old = blocks->types;
  MPI_Datatype type = MPI_DATATYPE_NULL;
  if (blocks->combiner == MPI_COMBINER_STRUCT)
    ATTEMPT(call, mpi.Type_create_struct(count, lengths, bytes, old, &type));
  else if (blocks->one_length && blocks->in_bytes)
    ATTEMPT(call, mpi.Type_create_hindexed_block(count, *lengths, bytes, *old, &type));
  else if (blocks->one_length)
    ATTEMPT(call, mpi.Type_create_indexed_block(count, *lengths, indices, *old, &type));
  else if (blocks->in_bytes)
    ATTEMPT(call, mpi.Type_create_hindexed(count, lengths, bytes, *old, &type));
  else
    ATTEMPT(call, mpi.Type_indexed(count, lengths, indices, *old, &type));
  return type;
}

/* A block that would take the running total past INT_MAX becomes one element of its own type. */
static MPI_Datatype large_blocks(struct call *call, const struct blocks *blocks) {
  int count = (int)blocks->count, filled = 0, running_total = 0;
  bool needs_struct = blocks->combiner == MPI_COMBINER_STRUCT;
  MPI_Count unit = blocks->in_bytes ? 1 : extent_of(call, *blocks->types);
  MPI_Aint *bytes = to_bytes(call, count, blocks->displacements, unit);
  int *lengths = call_allocate(call, count, sizeof *lengths);
  MPI_Datatype *types = call_allocate(call, count, sizeof(MPI_Datatype));
  for (; filled < count && !call->error; filled++) {
    MPI_Count length = block_length(blocks, filled);
    MPI_Datatype old = block_type(blocks, filled);
    bool stays = length >= 0 && length <= INT_MAX - running_total;
    types[filled] = stays ? old : contiguous_type(call, length, old);
    lengths[filled] = stays ? (int)length : 1;
    running_total = stays ? running_total + (int)length : 0;
    needs_struct |= !stays;
  }
  MPI_Datatype type = MPI_DATATYPE_NULL;
  if (needs_struct)
    ATTEMPT(call, mpi.Type_create_struct(count, lengths, bytes, types, &type));
  else
    ATTEMPT(call, mpi.Type_create_hindexed(count, lengths, bytes, *blocks->types, &type));
  for (int i = 0; i < filled; i++)
    if (types[i] != block_type(blocks, i)) discard_type(types[i]);
  return type;
}

static int listed(const char *function, struct blocks blocks, MPI_Datatype *newtype) {
  struct constructor_arguments arguments = {
      .combiner = blocks.combiner,
      .counts = {{1, &blocks.count},
                 {blocks.one_length ? 1 : blocks.count, blocks.lengths},
                 {blocks.count, blocks.displacements}},
      .type_count = blocks.combiner == MPI_COMBINER_STRUCT ? blocks.count : 1,
      .types = blocks.types};
  struct call call;
  if (!begin(&call, function, &arguments, newtype)) return call.error;
  arguments.narrowed = blocks_fit(&blocks);
  MPI_Datatype type =
      arguments.narrowed ? narrowed_blocks(&call, &blocks) : large_blocks(&call, &blocks);
  return finish(&call, &arguments, type, newtype);
}

static int indexed(MPI_Count count, const MPI_Count lengths[], const MPI_Count displacements[],
                   MPI_Datatype old, MPI_Datatype *newtype) {
  struct blocks blocks = {MPI_COMBINER_INDEXED, count, lengths, displacements, .types = &old};
  return listed("MPI_Type_indexed_c", blocks, newtype);
}

static int hindexed(MPI_Count count, const MPI_Count lengths[], const MPI_Count displacements[],
                    MPI_Datatype old, MPI_Datatype *newtype) {
  struct blocks blocks = {MPI_COMBINER_HINDEXED, count, lengths,
                          displacements,         &old,  .in_bytes = true};
  return listed("MPI_Type_create_hindexed_c", blocks, newtype);
}

static int indexed_block(MPI_Count count, MPI_Count length, const MPI_Count displacements[],
                         MPI_Datatype old, MPI_Datatype *newtype) {
  struct blocks blocks = {MPI_COMBINER_INDEXED_BLOCK, count, &length, displacements, &old,
                          .one_length = true};
  return listed("MPI_Type_create_indexed_block_c", blocks, newtype);
}

static int hindexed_block(MPI_Count count, MPI_Count length, const MPI_Count displacements[],
                          MPI_Datatype old, MPI_Datatype *newtype) {
  struct blocks blocks = {
      MPI_COMBINER_HINDEXED_BLOCK, count,           &length, displacements, &old,
      .one_length = true,          .in_bytes = true};
  return listed("MPI_Type_create_hindexed_block_c", blocks, newtype);
}

static int structure(MPI_Count count, const MPI_Count lengths[], const MPI_Count displacements[],
                     const MPI_Datatype types[], MPI_Datatype *newtype) {
  struct blocks blocks = {MPI_COMBINER_STRUCT, count, lengths,
                          displacements,       types, .in_bytes = true};
  return listed("MPI_Type_create_struct_c", blocks, newtype);
}

static int subarray(int ndims, const MPI_Count sizes[], const MPI_Count subsizes[],
                    const MPI_Count starts[], int order, MPI_Datatype old, MPI_Datatype *newtype) {
  struct constructor_arguments arguments = {
      .combiner = MPI_COMBINER_SUBARRAY,
      .ints = {{1, &ndims}, {1, &order}},
      .counts = {{ndims, sizes}, {ndims, subsizes}, {ndims, starts}},
      .type_count = 1,
      .types = &old};
  struct call call;
  if (!begin(&call, "MPI_Type_create_subarray_c", &arguments, newtype)) return call.error;
  arguments.narrowed =
      product_fits(ndims, sizes) && all_fit(ndims, subsizes) && all_fit(ndims, starts);
  MPI_Datatype type = MPI_DATATYPE_NULL;
  if (arguments.narrowed) {
    int *int_sizes = to_ints(&call, ndims, sizes), *int_subsizes = to_ints(&call, ndims, subsizes);
    int *int_starts = to_ints(&call, ndims, starts);
    ATTEMPT(&call, mpi.Type_create_subarray(ndims, int_sizes, int_subsizes, int_starts, order, old,
                                            &type));
  } else {
    type = subarray_type(&call, ndims, sizes, subsizes, starts, order, old);
  }
  return finish(&call, &arguments, type, newtype);
}

static int darray(int size, int rank, int ndims, const MPI_Count gsizes[], const int distribs[],
                  const int dargs[], const int psizes[], int order, MPI_Datatype old,
                  MPI_Datatype *newtype) {
  const int grid[] = {size, rank, ndims};
  struct constructor_arguments arguments = {
      .combiner = MPI_COMBINER_DARRAY,
      .ints = {{3, grid}, {ndims, distribs}, {ndims, dargs}, {ndims, psizes}, {1, &order}},
      .counts = {{ndims, gsizes}},
      .type_count = 1,
      .types = &old};
  struct call call;
  if (!begin(&call, "MPI_Type_create_darray_c", &arguments, newtype)) return call.error;
  arguments.narrowed = product_fits(ndims, gsizes);
  MPI_Datatype type = MPI_DATATYPE_NULL;
  if (arguments.narrowed) {
    int *int_gsizes = to_ints(&call, ndims, gsizes);
    ATTEMPT(&call, mpi.Type_create_darray(size, rank, ndims, int_gsizes, distribs, dargs, psizes,
                                          order, old, &type));
  } else {
    type = darray_type(&call, size, rank, ndims, gsizes, distribs, dargs, psizes, order, old);
  }
  return finish(&call, &arguments, type, newtype);
}

/* All or none, as a datatype is decoded by whoever made it. */
void provide_large_constructors(void) {
  if (mpi.Type_get_contents_c) return;
  provide_large_contents();
  REPLACE(Type_contiguous_c, contiguous);
  REPLACE(Type_create_resized_c, resized);
  REPLACE(Type_vector_c, vector);
  REPLACE(Type_create_hvector_c, hvector);
  REPLACE(Type_indexed_c, indexed);
  REPLACE(Type_create_hindexed_c, hindexed);
  REPLACE(Type_create_indexed_block_c, indexed_block);
  REPLACE(Type_create_hindexed_block_c, hindexed_block);
  REPLACE(Type_create_struct_c, structure);
  REPLACE(Type_create_subarray_c, subarray);
  REPLACE(Type_create_darray_c, darray);
}
