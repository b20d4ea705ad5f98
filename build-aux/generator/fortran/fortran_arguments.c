/* The C that turns a Fortran procedure's arguments into C's and back. The helpers that it calls
 * are in trampoline/fortran/. For an argument x, c_x is its value in C. */
#include "fortran.h"

#include <string.h>

struct site {
  const struct function *f;
  enum binding binding;
  /* Scalar handles come first, since other conversions need them. */
  const char *handles, *before, *after;
  const char *arguments[MAX_PARAMETERS];
  bool outlives_call;
};

#define ADD(site, part, ...)                                                                       \
  ((site)->part = formatted("%s  %s\n", (site)->part, formatted(__VA_ARGS__)))

/* The infix of PMPI_Type_toint and the like. */
static const char *handle_stem(const struct parameter *p) {
  return is_kind(p, "datatype") ? "Type" : without_prefix(p->type);
}

static bool is_spawn(const struct function *f) { return starts_with(f->stem, "Comm_spawn"); }

static const char *length_of(const struct site *site, const struct parameter *p) {
  if (is_spawn(site->f)) return "at_root ? *count : 0";
  if (*p->length != '@') return formatted("*%s", p->length);
  const char *length = formatted("%s_count(&call, c_comm)", p->length + 1);
  return p->unless ? formatted("c_%s == MPI_IN_PLACE ? 0 : %s", p->unless, length) : length;
}

static const char *convert_requests(struct site *site, const struct parameter *p) {
  const char *use = p->direction == IN                           ? "INSPECT"
                    : starts_with(site->f->stem, "Start")        ? "START"
                    : same_string(site->f->stem, "Request_free") ? "RELEASE"
                                                                 : "COMPLETE";
  ADD(site, before, "struct requests requests;");
  ADD(site, before, "open_requests(&call, &requests, %s, %s, %s_REQUESTS);", p->name,
      p->length ? length_of(site, p) : "1", use);
  ADD(site, after, "close_requests(&requests);");
  return p->length || p->direction != IN ? "requests.handles" : "*requests.handles";
}

static const char *convert_handle_array(struct site *site, const struct parameter *p) {
  const char *name = p->name, *length = length_of(site, p);
  if (p->direction == IN) {
    ADD(site, before, "%s *c_%s = %ss_to_c(&call, %s, %s);", p->type, name, p->kind->name, name,
        length);
    site->outlives_call |= p->async;
  } else {
    ADD(site, before, "%s *c_%s = null_%ss(&call, %s);", p->type, name, p->kind->name, length);
    ADD(site, after, "if (code == MPI_SUCCESS) %ss_from_c(%s, c_%s, %s);", p->kind->name, name,
        name, length);
  }
  return formatted("c_%s", name);
}

static const char *convert_handle(struct site *site, const struct parameter *p) {
  const char *name = p->name, *stem = handle_stem(p);
  if (is_kind(p, "request") &&
      (p->direction == INOUT || starts_with(site->f->stem, "Request_get_status")))
    return convert_requests(site, p);
  if (p->length) return convert_handle_array(site, p);
  if (p->async) {
    ADD(site, before, "MPI_Comm *c_%s = late_comm(&call, %s);", name, name);
    ADD(site, after, "if (code == MPI_SUCCESS) publish_late_comm(&call);");
    site->outlives_call = true;
    return formatted("c_%s", name);
  }
  if (p->direction == OUT) {
    ADD(site, handles, "%s c_%s = NULL;", p->type, name);
    ADD(site, after, "*%s = code == MPI_SUCCESS && c_%s ? PMPI_%s_toint(c_%s) : FORTRAN_NULL_%s;",
        name, name, stem, name, stem);
  } else {
    ADD(site, handles, "%s c_%s = PMPI_%s_fromint(*%s);", p->type, name, stem, name);
  }
  if (p->direction == INOUT) {
    ADD(site, handles, "const %s old_%s = c_%s;", p->type, name, name);
    ADD(site, after, "if (c_%s != old_%s) *%s = PMPI_%s_toint(c_%s);", name, name, name, stem,
        name);
  }
  return formatted("%sc_%s", p->direction != IN || p->byref ? "&" : "", name);
}

/* A buffer of a nonblocking call that has a count and a datatype to itself. */
static const char *describe_section(struct site *site, const struct parameter *p) {
  const bool partitioned = same_string(p[1].name, "partitions");
  const struct parameter *count = p + 1 + partitioned, *datatype = count + 1;
  const char *name = p->name, *direction = p->direction == IN ? "false" : "true";
  const char *data = formatted("(struct data){NULL, *%s, c_%s}", count->name, datatype->name);
  if (partitioned)
    data = formatted("describe_partitions(&call, %s, *partitions, %s)", name, data);
  else if (started_request(site->f))
    data = formatted("describe_or_stage_section(&call, %s, %s, %s)", name, data, direction);
  else
    data = formatted("describe_section(&call, %s, %s)", name, data);
  ADD(site, before, "const struct data c_%s = %s;", name, data);
  site->arguments[count - site->f->parameters] = formatted("(%s)c_%s.count", count->type, name);
  site->arguments[datatype - site->f->parameters] = formatted("c_%s.datatype", name);
  return formatted("c_%s.address", name);
}

static const char *convert_choice(struct site *site, const struct parameter *p) {
  const struct function *f = site->f;
  const char *name = p->name, *address = NULL;
  const bool has_count = first_of_kind(f, "count") || first_of_kind(f, "large_count");
  const bool is_collective = first_of_kind(f, "comm") && !first_of_kind(f, "tag");
  if (site->binding == F77)
    address = formatted("choice(%s)", name);
  else if (!is_kind(p, "buffer"))
    address = formatted("contiguous_section(&call, %s)", name);
  else if (!has_count)
    address = formatted("section_start(%s)", name);
  else if (!p->async || is_collective)
    address = formatted("stage_section(&call, %s, %s)", name,
                        p->direction == IN ? "READ_ONLY"
                        : p->async         ? "WRITTEN_LATER"
                                           : "WRITTEN_NOW");
  site->outlives_call |= site->binding == F08 && started_request(f);
  if (!address) return describe_section(site, p);
  ADD(site, before, "void *c_%s = %s;", name, address);
  return formatted("c_%s", name);
}

static const char *convert_string_output(struct site *site, const struct parameter *p) {
  const char *name = p->name, *limit = p->length;
  const struct parameter *flag = find_parameter(site->f, "flag");
  const char *found = flag ? "code == MPI_SUCCESS && c_flag" : "code == MPI_SUCCESS";
  ADD(site, before, "char *c_%s = string_space(&call, %s%s);", name,
      starts_with(limit, "MPI_") ? "" : "*", limit);
  if (p->length_source == LENGTH_PARAMETER &&
      find_parameter(site->f, limit)->direction ==
          INOUT) { /* In C, this size counts the null character. */
    ADD(site, before, "int c_%s = size_with_null(*%s);", limit, limit);
    site->arguments[p - 1 - site->f->parameters] = formatted("&c_%s", limit);
    ADD(site, after, "if (%s && *%s) string_from_c(%s, %s_length, c_%s);", found, limit, name, name,
        name);
    ADD(site, after, "if (%s) *%s = c_%s - 1;", found, limit, limit);
  } else {
    ADD(site, after, "if (%s) string_from_c(%s, %s_length, c_%s);", found, name, name, name);
  }
  return formatted("c_%s", name);
}

static const char *convert_characters(struct site *site, const struct parameter *p) {
  if (p->direction == OUT) return convert_string_output(site, p);
  const char *name = p->name, *both = formatted("&call, %s, %s_length", name, name);
  if (is_kind(p, "argvs"))
    ADD(site, before, "char ***c_%s = at_root ? argvs_to_c(%s, *count) : NULL;", name, both);
  else if (same_string(name, "argv"))
    ADD(site, before, "char **c_%s = at_root ? argv_to_c(%s) : NULL;", name, both);
  else if (is_kind(p, "strings"))
    ADD(site, before, "char **c_%s = at_root ? commands_to_c(%s, *count) : NULL;", name, both);
  else /* The standard says where leading blanks do not count. */
    ADD(site, before, "const char *c_%s = %s_to_c(%s);", name,
        is_spawn(site->f) || starts_with(site->f->stem, "Info_") ? "word" : "string", both);
  return formatted("c_%s", name);
}

static const char *convert_callback(struct site *site, const struct parameter *p) {
  const char *stem = lower_case(without_prefix(p->type));
  if (!find_parameter(site->f, "extra_state")) {
    ADD(site, before, "%s *c_%s = closure_for_%s(&call, %s);", p->type, p->name, stem, p->name);
    return formatted("c_%s", p->name);
  }
  if (!strstr(stem, "conversion")) return formatted("call_%s", stem);
  return formatted("is_null_conversion(%s) ? NULL : call_%s_conversion%s", p->name,
                   starts_with(p->name, "read") ? "read" : "write", site->f->small ? "_c" : "");
}

/* C's extra state is a record of the Fortran callbacks and of their own extra state. */
static const char *convert_state(struct site *site, const struct parameter *p) {
  const char *procedures = "";
  FOR_PARAMETERS(other, site->f) {
    if (other->kind->form == FORM_CALLBACK) procedures = joined(procedures, ", ", other->name);
  }
  ADD(site, before, "struct callbacks *callbacks = new_callbacks(&call, (struct callbacks){");
  ADD(site, before, "    .procedures = {%s}, .state = *%s, .state_address = %s});", procedures,
      p->name, p->name);
  const struct parameter *keyval = first_of_kind(site->f, "keyval");
  ADD(site, after, "if (code != MPI_SUCCESS) free(callbacks);");
  if (keyval) ADD(site, after, "else adopt_keyval(*%s, callbacks);", keyval->name);
  return "callbacks";
}

static const char *convert_attribute(struct site *site, const struct parameter *p) {
  const char *name = p->name, *keyval = first_of_kind(site->f, "keyval")->name;
  const bool narrow = is_narrow(site->f, p);
  if (p->direction == IN) {
    ADD(site, before, "void *c_%s = box_attribute(&call, *%s, *%s, %s);", name, keyval, name,
        narrow ? "true" : "false");
    ADD(site, after, "if (code != MPI_SUCCESS) release_attribute(*%s, c_%s);", keyval, name);
    return formatted("c_%s", name);
  }
  ADD(site, before, "void *c_%s = NULL;", name);
  ADD(site, after, "if (code == MPI_SUCCESS && c_flag) *%s = %sattribute_value(*%s, c_%s);", name,
      narrow ? "(MPI_Fint)" : "", keyval, name);
  return formatted("&c_%s", name);
}

static const char *convert_narrow_address(struct site *site, const struct parameter *p) {
  if (p->length) {
    ADD(site, before, "MPI_Aint *c_%s = widened(&call, %s, *%s);", p->name, p->name, p->length);
    return formatted("c_%s", p->name);
  }
  if (p->direction == IN) return formatted("*%s", p->name);
  ADD(site, before, "MPI_Aint c_%s = 0;", p->name);
  ADD(site, after, "*%s = (MPI_Fint)c_%s;", p->name, p->name);
  return formatted("&c_%s", p->name);
}

static const char *convert_logical_output(struct site *site, const struct parameter *p) {
  if (p->length) {
    ADD(site, after, "if (code == MPI_SUCCESS) make_logicals(%s, *%s);", p->name, p->length);
    return p->name;
  }
  ADD(site, before, "int c_%s = 0;", p->name);
  ADD(site, after, "*%s = c_%s != 0;", p->name, p->name);
  return formatted("&c_%s", p->name);
}

/* These outputs are valid also if a request has failed. */
static const char *convert_index(struct site *site, const struct parameter *p) {
  if (p->length) {
    ADD(site, before, "*outcount = MPI_UNDEFINED;");
    ADD(site, after, "for (int i = 0; i < *outcount; i++) %s[i]++;", p->name);
  } else {
    ADD(site, before, "*%s = MPI_UNDEFINED;", p->name);
    ADD(site, after, "if (*%s >= 0) ++*%s;", p->name, p->name);
  }
  return p->name;
}

static const char *convert_detached_buffer(struct site *site, const struct parameter *p) {
  ADD(site, before, "void *c_%s = NULL;", p->name);
  if (site->binding == F08)
    ADD(site, after, "*(void **)%s = detached_buffer(c_%s);", p->name, p->name);
  else /* The argument is the buffer itself, not a place for its address. */
    ADD(site, after, "(void)%s;", p->name);
  return formatted("&c_%s", p->name);
}

static const char *convert_argument(struct site *site, const struct parameter *p) {
  const char *name = p->name;
  if (!is_fortran_argument(site->f, p)) return "0";
  if (p->kind->form == FORM_HANDLE) return convert_handle(site, p);
  if (p->kind->form == FORM_CALLBACK) return convert_callback(site, p);
  if (is_kind(p, "bsend_address")) return convert_detached_buffer(site, p);
  if (is_choice(p, site->binding)) return convert_choice(site, p);
  if (is_character(p)) return convert_characters(site, p);
  if (is_kind(p, "state") || is_kind(p, "int_state")) return convert_state(site, p);
  if (is_kind(p, "attribute") || is_kind(p, "int_attribute")) return convert_attribute(site, p);
  if (is_narrow(site->f, p)) return convert_narrow_address(site, p);
  if (is_kind(p, "logical") && p->direction == OUT) return convert_logical_output(site, p);
  if (is_kind(p, "index")) return convert_index(site, p);
  if (is_kind(p, "status")) return formatted("status_to_c(%s)", name);
  if (is_kind(p, "weights")) return formatted("weights_to_c(%s)", name);
  if (is_kind(p, "ranges")) return formatted("(int(*)[3])%s", name);
  if (is_kind(p, "error") && p->length) return formatted("errcodes_to_c(%s)", name);
  if (is_kind(p, "keyval") && p->direction == INOUT) ADD(site, before, "retire_keyval(*%s);", name);
  return p->direction == IN && !p->length && !p->kind->pointer ? formatted("*%s", name) : name;
}

struct conversion convert_arguments(const struct function *f, enum binding binding) {
  struct site site = {.f = f, .binding = binding, .handles = "", .before = "", .after = ""};
  if (is_spawn(f)) ADD(&site, before, "const bool at_root = is_root(&call, c_comm, *root);");
  for (size_t i = 0; i < f->parameter_count; i++) {
    const char *argument = convert_argument(&site, &f->parameters[i]);
    if (!site.arguments[i]) site.arguments[i] = argument;
  }
  if (site.outlives_call)
    ADD(&site, after, "if (code == MPI_SUCCESS) code = hand_over(&call, c_request, %s);",
        same_string(strrchr(f->small ? f->small->name : f->name, '_'), "_init") ? "true" : "false");
  const char *arguments = "";
  for (size_t i = 0; i < f->parameter_count; i++)
    if (!is_kind(&f->parameters[i], "varargs"))
      arguments = joined(arguments, ", ", site.arguments[i]);
  return (struct conversion){formatted("%s%s", site.handles, site.before), arguments, site.after};
}
