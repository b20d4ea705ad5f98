/* The MPI_T functions whose arguments depend on the variable or event. */
#include "convert.h"

/* The program points to a handle of whatever type the variable is bound to, and to junk if it is
 * bound to none. All types convert alike, and the vendor can read a 32-bit one from the first half.
 */
static void *object_to_vendor(void *object, int bind) {
  if (!object || bind == MPI_T_BIND_NO_OBJECT) return object;
  abi_handle handle;
  memcpy(&handle, object, sizeof handle);
  return handle < PREDEFINED_LIMIT ? &predefined[handle] : object;
}

int CONVERTED(T_cvar_handle_alloc)(int index, void *object, abi_pointer *handle, int *count) {
  if (CONSTANT_HANDLES) {
    int length = 0, description_length = 0, verbosity = 0, scope = 0, bind = MPI_T_BIND_NO_OBJECT;
    MPI_Datatype datatype;
    MPI_T_enum values;
    AWAKE(T_cvar_get_info)
    (index, NULL, &length, &verbosity, &datatype, &values, NULL, &description_length, &bind,
     &scope);
    object = object_to_vendor(object, bind);
  }
  return code_for_program(
      AWAKE(T_cvar_handle_alloc)(index, object, (MPI_T_cvar_handle *)handle, count));
}

int CONVERTED(T_pvar_handle_alloc)(abi_pointer session, int index, void *object,
                                   abi_pointer *handle, int *count) {
  if (CONSTANT_HANDLES) {
    int length = 0, description_length = 0, unused = 0, bind = MPI_T_BIND_NO_OBJECT;
    MPI_Datatype datatype;
    MPI_T_enum values;
    AWAKE(T_pvar_get_info)
    (index, NULL, &length, &unused, &unused, &datatype, &values, NULL, &description_length, &bind,
     &unused, &unused, &unused);
    object = object_to_vendor(object, bind);
  }
  return code_for_program(AWAKE(T_pvar_handle_alloc)(t_pvar_session_to_vendor(session), index,
                                                     object, (MPI_T_pvar_handle *)handle, count));
}

int CONVERTED(T_event_handle_alloc)(int index, void *object, abi_handle info,
                                    abi_pointer *registration) {
  if (CONSTANT_HANDLES) {
    int length = 0, description_length = 0, verbosity = 0, elements = 0,
        bind = MPI_T_BIND_NO_OBJECT;
    MPI_T_enum values;
    MPI_Info hints = MPI_INFO_NULL;
    AWAKE(T_event_get_info)
    (index, NULL, &length, &verbosity, NULL, NULL, &elements, &values, &hints, NULL,
     &description_length, &bind);
    if (hints != MPI_INFO_NULL) AWAKE(Info_free)(&hints);
    object = object_to_vendor(object, bind);
  }
  return code_for_program(AWAKE(T_event_handle_alloc)(index, object,
                                                      info_for_vendor(info_to_vendor(info)),
                                                      (MPI_T_event_registration *)registration));
}

int CONVERTED(T_event_get_info)(int index, char *name, int *name_length, int *verbosity,
                                abi_handle datatypes[], MPI_Aint displacements[], int *elements,
                                abi_pointer *values, abi_handle *info, char *description,
                                int *description_length, int *bind) {
  const int room = elements ? *elements : 0;
  MPI_Info hints = MPI_INFO_NULL;
  const int code = AWAKE(T_event_get_info)(
      index, name, name_length, verbosity, (MPI_Datatype *)datatypes, displacements, elements,
      (MPI_T_enum *)values, info ? &hints : NULL, description, description_length, bind);
  if (code != MPI_SUCCESS) return conclude_call(code);
  if (elements) datatypes_written(datatypes, *elements < room ? *elements : room);
  if (verbosity) *verbosity = t_verbosity_from_vendor(*verbosity);
  if (info) *info = info_from_vendor(hints);
  if (bind) *bind = t_bind_from_vendor(*bind);
  return code;
}
