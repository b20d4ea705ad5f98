/* The large-count constructors, with random arguments on both sides of INT_MAX: each type has the
 * size and bounds that the standard defines, and gives its arguments back. */
#include "large.h"

enum { ROUNDS = 40, MOST_VALUES = 16, BLOCKS = 3, DIMS = 2 };

struct arguments {
  int combiner, int_count, ints[MOST_VALUES], count_count;
  MPI_Count counts[MOST_VALUES];
  int type_count;
};

struct shape {
  MPI_Count elements, first, end; /* the last two in elements */
};

static MPI_Datatype element; /* two ints */
static const MPI_Count unit = 2 * sizeof(int);

/* Small, just under INT_MAX, or past it. */
static MPI_Count random_count(void) {
  const MPI_Count bases[] = {1, INT_MAX - 4, PAST_INT, 2 * PAST_INT - 2, 5 * PAST_INT};
  return bases[random_below(LENGTH(bases))] + random_below(4);
}

static void check_arguments(MPI_Datatype type, const struct arguments *want) {
  struct arguments got = {0};
  MPI_Count ints, addresses, counts, types, size;
  MPI_Datatype old[BLOCKS];
  OK(MPI_Type_get_envelope_c(type, &ints, &addresses, &counts, &types, &got.combiner));
  CHECK_EQ(got.combiner, want->combiner);
  CHECK_EQ(ints, want->int_count);
  CHECK_EQ(addresses, 0);
  CHECK_EQ(counts, want->count_count);
  CHECK_EQ(types, want->type_count);
  if (!OK(MPI_Type_get_contents_c(type, MOST_VALUES, 0, MOST_VALUES, BLOCKS, got.ints, NULL,
                                  got.counts, old)))
    return;
  for (int i = 0; i < want->int_count; i++) CHECK_EQ(got.ints[i], want->ints[i]);
  for (int i = 0; i < want->count_count; i++) CHECK_EQ(got.counts[i], want->counts[i]);
  for (int i = 0; i < types; i++) {
    OK(MPI_Type_size_c(old[i], &size));
    CHECK_EQ(size, unit);
    OK(MPI_Type_free(&old[i]));
  }
}

static void check_shape(MPI_Datatype type, struct shape want, MPI_Count lb, MPI_Count ub) {
  MPI_Count size, start, extent;
  OK(MPI_Type_size_c(type, &size));
  CHECK_EQ(size, want.elements * unit);
  OK(MPI_Type_get_extent_c(type, &start, &extent));
  CHECK_EQ(start, lb * unit);
  CHECK_EQ(extent, (ub - lb) * unit);
  if (want.elements == 0) return;
  OK(MPI_Type_get_true_extent_c(type, &start, &extent));
  CHECK_EQ(start, want.first * unit);
  CHECK_EQ(extent, (want.end - want.first) * unit);
}

static void check_type(MPI_Datatype type, const struct arguments *arguments, struct shape want) {
  check_shape(type, want, want.first, want.end);
  check_arguments(type, arguments);
  OK(MPI_Type_free(&type));
}

static void contiguous_and_resized(void) {
  MPI_Count count = random_count(), lb = random_count();
  MPI_Datatype type;
  OK(MPI_Type_contiguous_c(count, element, &type));
  check_type(type, &(struct arguments){MPI_COMBINER_CONTIGUOUS, .count_count = 1, {count}, 1},
             (struct shape){count, 0, count});
  OK(MPI_Type_create_resized_c(element, -lb * unit, count * unit, &type));
  check_shape(type, (struct shape){1, 0, 1}, -lb, count - lb);
  check_arguments(type, &(struct arguments){
                            MPI_COMBINER_RESIZED, .count_count = 2, {-lb * unit, count * unit}, 1});
  OK(MPI_Type_free(&type));
}

static void vectors(void) {
  bool many = random_below(2);
  MPI_Count count = many ? random_count() : 2 + random_below(3);
  MPI_Count length = many ? 1 + random_below(3) : random_count();
  MPI_Count stride = length + (many ? random_below(3) : random_count() - 1);
  if (random_below(4) == 0) stride = -stride;
  MPI_Count last = (count - 1) * stride;
  struct shape want = {count * length, last < 0 ? last : 0, (last > 0 ? last : 0) + length};
  struct arguments arguments = {MPI_COMBINER_VECTOR, .count_count = 3, {count, length, stride}, 1};
  MPI_Datatype type;
  OK(MPI_Type_vector_c(count, length, stride, element, &type));
  check_type(type, &arguments, want);
  arguments.combiner = MPI_COMBINER_HVECTOR;
  arguments.counts[2] *= unit;
  OK(MPI_Type_create_hvector_c(count, length, stride * unit, element, &type));
  check_type(type, &arguments, want);
}

static void block_list(int combiner) {
  bool one_length =
      combiner == MPI_COMBINER_INDEXED_BLOCK || combiner == MPI_COMBINER_HINDEXED_BLOCK;
  bool in_bytes = combiner != MPI_COMBINER_INDEXED && combiner != MPI_COMBINER_INDEXED_BLOCK;
  struct arguments arguments = {combiner, .counts = {BLOCKS}, .type_count = 1};
  MPI_Count *lengths = arguments.counts + 1, *places = lengths + (one_length ? 1 : BLOCKS);
  arguments.count_count = (int)(places + BLOCKS - arguments.counts);
  struct shape want = {.first = random_count()};
  want.end = want.first;
  for (int i = 0; i < BLOCKS; i++) {
    if (i == 0 || !one_length) lengths[i] = random_below(2) ? random_count() : 1 + i;
    if (i > 0 && random_below(2)) want.end += random_count(); /* else the blocks touch */
    places[i] = want.end * (in_bytes ? unit : 1);
    want.elements += lengths[one_length ? 0 : i];
    want.end += lengths[one_length ? 0 : i];
  }
  MPI_Datatype type, members[BLOCKS] = {element, element, element};
  if (combiner == MPI_COMBINER_STRUCT) {
    arguments.type_count = BLOCKS;
    OK(MPI_Type_create_struct_c(BLOCKS, lengths, places, members, &type));
  } else if (one_length) {
    OK((in_bytes ? MPI_Type_create_hindexed_block_c
                 : MPI_Type_create_indexed_block_c)(BLOCKS, *lengths, places, element, &type));
  } else {
    OK((in_bytes ? MPI_Type_create_hindexed_c : MPI_Type_indexed_c)(BLOCKS, lengths, places,
                                                                    element, &type));
  }
  check_type(type, &arguments, want);
}

/* The indices that an array type takes from one dimension. */
struct taken {
  MPI_Count size, count, indices[64];
};

/* Checks every element's place by packing from an array that holds each one's own index. */
static void check_array(MPI_Datatype type, const struct arguments *arguments, int order,
                        const struct taken taken[DIMS]) {
  if (vendor_defect(getenv("CROSS_QEMU"), "QEMU needs gigabytes to keep track of a sparse array")) {
    check_arguments(type, arguments);
    OK(MPI_Type_free(&type));
    return;
  }
  const struct taken *slow = &taken[order != MPI_ORDER_C], *fast = &taken[order == MPI_ORDER_C];
  MPI_Count total = slow->size * fast->size, count = 0, position = 0;
  MPI_Count *array = (MPI_Count *)sparse_memory(total * unit);
  static MPI_Count want[64 * 64], got[64 * 64];
  for (int i = 0; i < slow->count; i++)
    for (int j = 0; j < fast->count; j++, count++) {
      want[count] = slow->indices[i] * fast->size + fast->indices[j];
      array[want[count]] = want[count];
    }
  check_shape(type, (struct shape){count, want[0], count ? want[count - 1] + 1 : 0}, 0, total);
  check_arguments(type, arguments);
  OK(MPI_Type_commit(&type));
  OK(MPI_Pack_c(array, 1, type, got, sizeof got, &position, MPI_COMM_SELF));
  CHECK_EQ(position, count * unit);
  CHECK(memcmp(got, want, (size_t)(count * unit)) == 0);
  OK(MPI_Type_free(&type));
  release_memory((unsigned char *)array, total * unit);
}

static void subarray(void) {
  int order = random_below(2) ? MPI_ORDER_C : MPI_ORDER_FORTRAN, wide = (int)random_below(DIMS);
  struct arguments arguments = {MPI_COMBINER_SUBARRAY, 2, {DIMS, order}, 3 * DIMS, .type_count = 1};
  MPI_Count *sizes = arguments.counts, *subsizes = sizes + DIMS, *starts = subsizes + DIMS;
  struct taken taken[DIMS];
  for (int d = 0; d < DIMS; d++) {
    taken[d].size = sizes[d] = 3 + (d == wide ? random_count() : random_below(2));
    taken[d].count = subsizes[d] = 1 + random_below(3);
    starts[d] = random_below(sizes[d] - subsizes[d] + 1);
    for (int i = 0; i < subsizes[d]; i++) taken[d].indices[i] = starts[d] + i;
  }
  MPI_Datatype type;
  if (OK(MPI_Type_create_subarray_c(DIMS, sizes, subsizes, starts, order, element, &type)))
    check_array(type, &arguments, order, taken);
}

/* So many processes share the wide dimension that each has few elements. */
static void darray(void) {
  int order = random_below(2) ? MPI_ORDER_C : MPI_ORDER_FORTRAN, wide = (int)random_below(DIMS);
  struct arguments arguments = {
      MPI_COMBINER_DARRAY, 4 + 3 * DIMS, {1, 0, DIMS}, DIMS, .type_count = 1};
  int *size = arguments.ints, *process = size + 1, *distribs = size + 3, *dargs = distribs + DIMS;
  int *psizes = dargs + DIMS;
  psizes[DIMS] = order;
  struct taken taken[DIMS] = {{0}};
  for (int d = 0; d < DIMS; d++) {
    MPI_Count gsize = d == wide ? PAST_INT + random_below(PAST_INT) : 1 + random_below(7);
    psizes[d] = d == wide ? 1 << 28 : 1 + (int)random_below(3);
    MPI_Count length = (gsize + psizes[d] - 1) / psizes[d];
    distribs[d] = random_below(2) ? MPI_DISTRIBUTE_BLOCK : MPI_DISTRIBUTE_CYCLIC;
    if (distribs[d] == MPI_DISTRIBUTE_CYCLIC) length = 1;
    if (psizes[d] == 1) distribs[d] = MPI_DISTRIBUTE_NONE, length = gsize;
    dargs[d] = MPI_DISTRIBUTE_DFLT_DARG;
    if (psizes[d] > 1 && random_below(2)) dargs[d] = (int)(length += random_below(3));
    /* Half of the time, the owner of the last block, which may be short. */
    MPI_Count place = random_below(2) ? (gsize - 1) / length % psizes[d] : random_below(psizes[d]);
    for (MPI_Count block = place * length; block < gsize; block += length * psizes[d])
      for (MPI_Count i = block; i < block + length && i < gsize; i++)
        taken[d].indices[taken[d].count++] = i;
    taken[d].size = arguments.counts[d] = gsize;
    *size *= psizes[d];
    *process = *process * psizes[d] + (int)place;
  }
  MPI_Datatype type;
  if (OK(MPI_Type_create_darray_c(*size, *process, DIMS, arguments.counts, distribs, dargs, psizes,
                                  order, element, &type)))
    check_array(type, &arguments, order, taken);
}

static void old_type_may_be_freed(void) {
  MPI_Datatype old, type, copy;
  MPI_Count ints, addresses, counts, types;
  int combiner;
  OK(MPI_Type_contiguous(2, MPI_INT, &old));
  OK(MPI_Type_contiguous_c(PAST_INT + 1, old, &type));
  OK(MPI_Type_free(&old));
  OK(MPI_Type_dup(type, &copy));
  check_type(type,
             &(struct arguments){MPI_COMBINER_CONTIGUOUS, .count_count = 1, {PAST_INT + 1}, 1},
             (struct shape){PAST_INT + 1, 0, PAST_INT + 1});
  OK(MPI_Type_get_envelope_c(copy, &ints, &addresses, &counts, &types, &combiner));
  CHECK_EQ(combiner, MPI_COMBINER_DUP);
  CHECK_EQ(counts, 0);
  OK(MPI_Type_free(&copy));
}

/* An extent that is no multiple of the alignment must not be rounded up. */
static void unaligned_extent(void) {
  MPI_Datatype odd, type;
  MPI_Count lb, extent;
  OK(MPI_Type_create_resized(MPI_INT, 0, 5, &odd));
  OK(MPI_Type_contiguous_c(PAST_INT + 1, odd, &type));
  OK(MPI_Type_get_extent_c(type, &lb, &extent));
  CHECK_EQ(extent, 5 * (PAST_INT + 1));
  OK(MPI_Type_free(&type));
  OK(MPI_Type_free(&odd));
}

static void int_constructors_keep_their_form(void) {
  MPI_Count ints, addresses, counts, types;
  MPI_Datatype old;
  int combiner, count;
  OK(MPI_Type_get_envelope_c(element, &ints, &addresses, &counts, &types, &combiner));
  CHECK(combiner == MPI_COMBINER_CONTIGUOUS && ints == 1 && counts == 0 && types == 1);
  OK(MPI_Type_get_contents_c(element, PAST_INT, 0, 0, 1, &count, NULL, NULL, &old));
  CHECK(count == 2 && old == MPI_INT);
}

static void serves_as_file_view(void) {
  MPI_Datatype every_other;
  MPI_File file;
  MPI_Offset byte = -1;
  OK(MPI_Type_vector_c(3, 1, 2, MPI_INT, &every_other));
  OK(MPI_Type_commit(&every_other));
  OK(MPI_File_open(MPI_COMM_WORLD, "view", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file));
  OK(MPI_File_set_view(file, 0, MPI_INT, every_other, "native", MPI_INFO_NULL));
  OK(MPI_File_get_byte_offset(file, 2, &byte));
  CHECK_EQ(byte, 4 * sizeof(int));
  OK(MPI_File_close(&file));
  OK(MPI_Type_free(&every_other));
}

static void refusals(void) {
  MPI_Datatype type;
  FAILS(MPI_Type_contiguous_c(-2 * PAST_INT, MPI_INT, &type), MPI_ERR_COUNT);
  FAILS(MPI_Type_contiguous_c(PAST_INT, MPI_DATATYPE_NULL, &type), MPI_ERR_TYPE);
  if (vendor_defect(is_mpich_5_or_mvapich(), "large constructors miss two bad arguments")) return;
  FAILS(MPI_Type_create_subarray_c(1, (MPI_Count[]){PAST_INT}, (MPI_Count[]){2},
                                   (MPI_Count[]){PAST_INT - 1}, MPI_ORDER_C, MPI_INT, &type),
        MPI_ERR_ARG);
  FAILS(MPI_Type_vector_c(4 * PAST_INT, 4 * PAST_INT, 4 * PAST_INT, MPI_INT, &type), MPI_ERR_COUNT);
}

int main(void) {
  const int lists[] = {MPI_COMBINER_INDEXED, MPI_COMBINER_HINDEXED, MPI_COMBINER_INDEXED_BLOCK,
                       MPI_COMBINER_HINDEXED_BLOCK, MPI_COMBINER_STRUCT};
  start();
  OK(MPI_Type_contiguous(2, MPI_INT, &element));
  for (int round = 0; round < ROUNDS; round++) {
    contiguous_and_resized();
    vectors();
    for (int i = 0; i < LENGTH(lists); i++) block_list(lists[i]);
    subarray();
    darray();
  }
  old_type_may_be_freed();
  unaligned_extent();
  int_constructors_keep_their_form();
  serves_as_file_view();
  refusals();
  OK(MPI_Type_free(&element));
  return finish();
}
