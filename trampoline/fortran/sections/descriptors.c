#include "descriptors.h"

#include <link.h>
#include <string.h>

#ifdef FORTRAN_PASSES_C_DESCRIPTORS
_Static_assert(CFI_MAX_RANK <= MAX_AXES, "a layout must hold every rank");

static size_t element_size(const descriptor *array) { return array->elem_len; }

static struct axis axis_of(const descriptor *array, int i) {
  return (struct axis){array->dim[i].extent, array->dim[i].sm};
}
#else
enum { INTEGER_TYPE = 1, COMPLEX_TYPE = 4, CHARACTER_TYPE = 6 };

static bool is_intrinsic(const descriptor *array) {
  return (array->type >= INTEGER_TYPE && array->type <= COMPLEX_TYPE) ||
         array->type == CHARACTER_TYPE;
}

/* Of a polymorphic array only the span tells the dynamic type's size. Where the span is junk the
 * array is contiguous, and any size will do. */
static size_t element_size(const descriptor *array) {
  const bool plausible = array->span > 0 && array->span < INT32_MAX;
  return !is_intrinsic(array) && plausible ? (size_t)array->span : array->elem_len;
}

static struct axis axis_of(const descriptor *array, int i) {
  const ptrdiff_t size = (ptrdiff_t)element_size(array);
  const ptrdiff_t unit = SPAN_IS_ALWAYS_SET && array->span > size ? array->span : size;
  return (struct axis){array->dim[i].upper_bound - array->dim[i].lower_bound + 1,
                       array->dim[i].stride * unit};
}
#endif

struct layout layout_of(const descriptor *array) {
  struct layout layout;
  bool more = begin_layout(&layout, array->base_addr, element_size(array));
  for (int i = 0; more && i < array->rank; i++) more = add_axis(&layout, axis_of(array, i));
  return layout;
}

/* 0 for an array that is empty or of assumed size. */
static size_t size_of(const descriptor *array) {
  size_t size = element_size(array);
  for (int i = 0; i < array->rank; i++) {
    const ptrdiff_t count = axis_of(array, i).count;
    size *= count > 0 ? (size_t)count : 0;
  }
  return size;
}

static int holds_constant(struct dl_phdr_info *object, size_t size, void *address) {
  (void)size;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
    if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) &&
        (uintptr_t)address - object->dlpi_addr - segment->p_vaddr < segment->p_memsz)
      return 1;
  }
  return 0;
}

bool is_temporary(const descriptor *array) {
  return array->base_addr && size_of(array) > 0 && layout_of(array).axis_count == 0 &&
         !dl_iterate_phdr(holds_constant, array->base_addr);
}

void *outlast_temporary(struct call *call, const descriptor *array, bool copy_serves) {
  if (!copy_serves)
    call_fail(call, BUFFER_CLASS,
              "gfortran has passed a copy that is gone when the call returns, as it does for "
              "a(:)%x or an expression. Pass the whole array and a datatype for the component");
  void *copy = call_add_block(call, size_of(array), NULL);
  return copy ? memcpy(copy, array->base_addr, size_of(array)) : NULL;
}
