/* Converts the arguments of any type and rank. trampoline/fortran/sections/ deals with gaps. */
#include "body.h"

static const char *layout_of(const struct parameter *p) {
  return formatted("layout_of(%s)", p->name);
}

static const char *address_of(const struct body *body, const struct parameter *p) {
  return formatted("%s(%s%s)",
                   role_of(p) == ROLE_ATTACHED_BUFFER ? "attached_buffer" : "buffer_to_c", p->name,
                   body->procedure.buffers == ADDRESSES ? "" : "->base_addr");
}

/* The start of a statement that is only for an argument that counts and may have gaps. Before it,
 * `address` gets a lasting copy of a temporary array. */
static const char *if_gaps(struct body *body, const struct parameter *p, const char *address) {
  const struct function *f = body->f;
  const char *condition = significance(body, p), *name = p->name;
  condition = *condition ? formatted(" && %s", condition) : "";
  const char *gaps = formatted("if (UNLIKELY(may_have_gaps(%s))%s)", name, condition);
  if (!p->async) return gaps;
  const bool copy_serves =
      p->direction == IN && !f->persistent && (started_request(f) || f->split_begin);
  return formatted("if (UNLIKELY(may_be_temporary(%s))%s && is_temporary(%s))\n"
                   "    %s = outlast_temporary(%s, %s, %s);\n  else %s",
                   name, condition, name, address, call_record(body), name,
                   copy_serves ? "true" : "false", gaps);
}

static const char *access_of(const struct parameter *p) {
  return p->direction == IN ? "READ_ONLY" : "WRITTEN";
}

/* A `struct contents` for a buffer with count= and type=. */
static const char *items_of(struct body *body, const struct parameter *p) {
  const struct contents *c = &p->contents;
  const struct parameter *count = find_parameter(body->f, c->count),
                         *type = find_parameter(body->f, c->type);
  const char *times = is_array(count) ? count->length : c->times;
  const char *fields = formatted(".times = %s", times ? length_value(body, p, times) : "1");
  fields = joined(fields, ", ",
                  formatted(is_array(count) ? ".counts = INTEGERS(%s)" : ".count = *%s", c->count));
  fields =
      joined(fields, ", ", formatted(".datatype%s = c_%s", is_array(type) ? "s" : "", c->type));
  if (c->at) fields = joined(fields, ", ", formatted(".starts = INTEGERS(%s)", c->at));
  return formatted("(struct contents){%s}", fields);
}

static const char *contents_of(struct body *body, const struct parameter *p) {
  const struct contents *c = &p->contents;
  if (!c->share_of && !c->packs) return items_of(body, p);
  const struct parameter *comm = communicator_of(body->f),
                         *datarep = first_of_kind(body->f, "string");
  if (!comm && (c->share_of || !datarep))
    fail_at_line(p->line, "these contents need a communicator, or packs= a data representation");
  const char *items = items_of(body, find_parameter(body->f, c->share_of ? c->share_of : c->packs));
  if (c->share_of)
    return formatted("share_of(&call, c_%s, %s, c_%s == MPI_IN_PLACE)", comm->name, items,
                     c->share_of);
  return formatted("packed_for_%s(&call, c_%s, %s, *%s, *%s)", comm ? "comm" : "datarep",
                   comm ? comm->name : datarep->name, items, c->at, c->count);
}

static const char *copy_section(struct body *body, const struct parameter *p) {
  ADD(body, buffers, "%s c_%s = copy_%s(%s, %s, %s, %s);",
      if_gaps(body, p, formatted("c_%s", p->name)), p->name,
      body->f->partitioned ? "partitions" : "section", call_record(body), layout_of(p),
      contents_of(body, p), access_of(p));
  if (body->f->split_begin)
    ADD(body, after, "code = keep_until_split_end(&call, code, c_%s);",
        first_of_kind(body->f, "file")->name);
  return formatted("c_%s", p->name);
}

/* A blocking receive may need its status even if the program does not. */
static void use_status(struct body *body, const struct parameter *p,
                       const struct parameter *status) {
  const char *arrival = formatted("c_%s.arrival", p->name),
             *value = formatted("c_%s", status->name);
  ADD(body, buffers, "MPI_Status *%s = status_to_c(%s);", value, status->name);
  ADD(body, buffers, "if (%s) %s = arrival_status(%s, %s);", arrival, value, arrival, value);
  ADD(body, after, "if (%s) deliver_arrival(%s, code, %s);", arrival, arrival, value);
  body->arguments[status - body->f->parameters] = value;
}

/* The count and the datatype are the buffer's own, so others can take their place. */
static const char *describe_section(struct body *body, const struct parameter *p) {
  const struct function *f = body->f;
  const struct parameter *count = find_parameter(f, p->contents.count),
                         *type = find_parameter(f, p->contents.type);
  const char *name = p->name;
  const char *common = formatted("%s, %s, c_%s", call_record(body), layout_of(p), name);
  const char *described = formatted("describe_origin(%s)", common);
  if (!first_of_kind(f, "win"))
    described = formatted("describe_message(%s, %s, %s)", common, access_of(p),
                          p->contents.at_most ? "true" : "false");
  else if (started_request(f))
    described = formatted("describe_origin_or_copy(%s, %s)", common, access_of(p));
  ADD(body, buffers, "struct buffer c_%s = {%s, *%s, c_%s, false, NULL};", name,
      address_of(body, p), count->name, type->name);
  ADD(body, buffers, "%s c_%s = %s;", if_gaps(body, p, formatted("c_%s.address", name)), name,
      described);
  const struct parameter *status = first_of_kind(f, "status");
  if (status && p->contents.at_most) use_status(body, p, status);
  ADD(body, after, "release_buffer(c_%s);", name);
  body->arguments[count - f->parameters] = formatted("(%s)c_%s.count", count->type, name);
  body->arguments[type - f->parameters] = formatted("c_%s.datatype", name);
  return formatted("c_%s.address", name);
}

/* Messages and one-sided calls. Collectives would need a datatype for each peer, and vendors
 * mishandle such datatypes in partitions and in files. */
static bool takes_section_in_place(const struct function *f, const struct parameter *p) {
  return !f->partitioned && !p->contents.copied &&
         (first_of_kind(f, "tag") || first_of_kind(f, "message") || first_of_kind(f, "win"));
}

const char *convert_choice(struct body *body, const struct parameter *p) {
  if (body->procedure.fallback) {
    ADD(body, handles, "if (!buffer_at_hand(%s)) %s", p->name, body->procedure.fallback);
    return p->name;
  }
  const bool described = body->procedure.buffers != ADDRESSES;
  const bool has_contents = p->contents.count || p->contents.share_of;
  if (described && has_contents && takes_section_in_place(body->f, p))
    return describe_section(body, p);
  ADD(body, before, "void *c_%s = %s;", p->name, address_of(body, p));
  if (described && has_contents) return copy_section(body, p);
  if (described && role_of(p) != ROLE_BUFFER)
    ADD(body, buffers, "%s refuse_gaps(%s, %s);", if_gaps(body, p, formatted("c_%s", p->name)),
        call_record(body), layout_of(p));
  return formatted("c_%s", p->name);
}
