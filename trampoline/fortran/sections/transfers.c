/* The buffers of messages and one-sided calls, whose count and datatype we may replace. */
#include "arrivals.h"
#include "section_datatypes.h"

static void refuse(struct call *call) {
  call_fail(call, BUFFER_CLASS,
            "this call cannot use an array section with these gaps. Pass a contiguous array");
}

void refuse_gaps(struct call *call, struct layout layout) {
  if (layout.axis_count) refuse(call);
}

/* Whether the items reach past the first run. C reports a negative count or a null datatype. */
static bool reaches_gaps(struct call *call, const struct layout *layout, struct buffer *buffer,
                         struct shape *item, bool at_most) {
  if (layout->axis_count == 0 || buffer->count <= 0 || buffer->datatype == MPI_DATATYPE_NULL ||
      !read_shape(call, item, buffer->datatype) || item->size == 0)
    return false;
  const MPI_Aint room = layout->size - item->first - item->span;
  if (at_most && room >= 0 && item->extent > 0 && buffer->count - 1 > room / item->extent)
    buffer->count = room / item->extent + 1;
  const struct bounds bounds = bounds_of(item, 0, buffer->count);
  if (bounds.low < 0 || bounds.high > layout->size) fail_past_section(call);
  return !call->error && bounds.high > layout->run;
}

static bool use_datatype(struct buffer *buffer, MPI_Datatype whole) {
  if (whole == MPI_DATATYPE_NULL) return false;
  *buffer = (struct buffer){buffer->address, 1, whole, true, NULL};
  return true;
}

static bool use_section(struct call *call, const struct layout *layout, struct buffer *buffer,
                        struct shape *item) {
  const bool described = use_datatype(buffer, grid_datatype(call, layout, item, buffer->count)) ||
                         use_datatype(buffer, listed_datatype(call, layout, item, buffer->count));
  free_shape(item);
  return described;
}

static void use_copy(struct call *call, const struct layout *layout, struct buffer *buffer,
                     enum access access) {
  const struct contents contents = {
      .times = 1, .count = buffer->count, .datatype = buffer->datatype};
  buffer->address = copy_section(call, *layout, contents, access);
}

struct buffer describe_message(struct call *call, struct layout layout, struct buffer buffer,
                               enum access access, bool at_most) {
  struct shape item;
  if (!reaches_gaps(call, &layout, &buffer, &item, at_most)) return buffer;
  /* A copy is quicker than most vendors' datatypes. But a request may be freed while it is active,
   * and its data must then arrive with no help from us. */
  const bool blocking = call->product == NO_REQUEST;
  if (blocking && at_most && item.first == 0 && item.size == item.span && item.span == item.extent)
    receive_beside_section(call, &layout, &buffer, buffer.count * item.size);
  else if (blocking || !use_section(call, &layout, &buffer, &item))
    use_copy(call, &layout, &buffer, access);
  return buffer;
}

/* A copy is the last resort, because any synchronization of the window completes the operation. */
static bool describe_in_place(struct call *call, const struct layout *layout,
                              struct buffer *buffer) {
  struct shape item;
  return !reaches_gaps(call, layout, buffer, &item, false) ||
         use_section(call, layout, buffer, &item);
}

struct buffer describe_origin(struct call *call, struct layout layout, struct buffer buffer) {
  if (!describe_in_place(call, &layout, &buffer)) refuse(call);
  return buffer;
}

struct buffer describe_origin_or_copy(struct call *call, struct layout layout, struct buffer buffer,
                                      enum access access) {
  if (!describe_in_place(call, &layout, &buffer)) use_copy(call, &layout, &buffer, access);
  return buffer;
}
