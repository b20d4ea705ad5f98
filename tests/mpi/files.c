/* Opening files in every mode, their size, views and pointers. */
#include "check.h"
#include "guarded.h"
#include <unistd.h>

static MPI_File open_file(const char *name, int mode) {
  MPI_File file = MPI_FILE_NULL;
  int got = 0;
  OK(MPI_File_open(MPI_COMM_WORLD, name, mode, MPI_INFO_NULL, &file));
  OK(MPI_File_get_amode(file, &got));
  CHECK_EQ(got, mode);
  return file;
}

static void close_file(MPI_File file) {
  OK(MPI_File_close(&file));
  CHECK(file == MPI_FILE_NULL);
  OK(MPI_Barrier(MPI_COMM_WORLD));
}

static MPI_Offset position(MPI_File file, bool shared) {
  MPI_Offset offset = -1;
  OK((shared ? MPI_File_get_position_shared : MPI_File_get_position)(file, &offset));
  OK(MPI_Barrier(MPI_COMM_WORLD));
  return offset;
}

static void modes(void) {
  const int exclusive = MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_WRONLY;
  MPI_File file = open_file("a file", exclusive | MPI_MODE_UNIQUE_OPEN);
  OK(MPI_File_set_size(file, 40));
  close_file(file);
  FAILS(MPI_File_open(MPI_COMM_SELF, "a file", exclusive, MPI_INFO_NULL, &file),
        MPI_ERR_FILE_EXISTS);
  FAILS(MPI_File_open(MPI_COMM_SELF, "a file", MPI_MODE_RDONLY | MPI_MODE_CREATE, MPI_INFO_NULL,
                      &file),
        MPI_ERR_AMODE);
  file = open_file("a file", MPI_MODE_RDWR | MPI_MODE_APPEND);
  CHECK_EQ(position(file, false), 40);
  close_file(file);
  close_file(open_file("a file", MPI_MODE_RDONLY | MPI_MODE_DELETE_ON_CLOSE));
  CHECK(access("a file", F_OK) != 0);
}

static void properties(MPI_File file) {
  MPI_Offset size;
  MPI_Aint extent;
  MPI_Group group;
  MPI_Info info;
  int value;
  OK(MPI_File_preallocate(file, 64));
  OK(MPI_File_sync(file));
  OK(MPI_File_get_size(file, &size));
  CHECK_EQ(size, 64);
  OK(MPI_File_get_type_extent(file, MPI_DOUBLE, &extent));
  CHECK_EQ(extent, sizeof(double));
  OK(MPI_File_set_atomicity(file, 1));
  OK(MPI_File_get_atomicity(file, &value));
  CHECK(value);
  OK(MPI_File_get_group(file, &group));
  OK(MPI_Group_rank(group, &value));
  CHECK_EQ(value, rank);
  OK(MPI_Group_free(&group));
  OK(MPI_File_get_info(file, &info));
  OK(MPI_File_set_info(file, info));
  OK(MPI_Info_free(&info));
}

static void view_and_pointers(MPI_File file) {
  char *representation = guarded(MPI_MAX_DATAREP_STRING);
  MPI_Datatype element, layout;
  MPI_Offset offset;
  int size = 0;
  OK(MPI_File_set_view(file, 8, MPI_INT, MPI_INT, "native", MPI_INFO_NULL));
  OK(MPI_File_get_view(file, &offset, &element, &layout, representation));
  OK(MPI_Type_size(layout, &size));
  CHECK(offset == 8 && element == MPI_INT && size == sizeof(int));
  CHECK_STR(representation, "native");
  OK(MPI_File_get_byte_offset(file, 3, &offset));
  CHECK_EQ(offset, 20);
  for (int shared = 0; shared < 2; shared++) {
    int (*seek)(MPI_File, MPI_Offset, int) = shared ? MPI_File_seek_shared : MPI_File_seek;
    OK(seek(file, 5, MPI_SEEK_SET));
    CHECK_EQ(position(file, shared), 5);
    OK(seek(file, -1, MPI_SEEK_CUR));
    CHECK_EQ(position(file, shared), 4);
    OK(seek(file, -2, MPI_SEEK_END));
    bool from_start = vendor_defect(shared && vendor_is("Open MPI"),
                                    "a shared seek to the end ignores the view's displacement");
    CHECK_EQ(position(file, shared), from_start ? 14 : 12);
  }
}

static void current_displacement(void) {
  MPI_File file = open_file("tape", MPI_MODE_CREATE | MPI_MODE_WRONLY | MPI_MODE_SEQUENTIAL);
  MPI_Offset displacement = 0;
  MPI_Datatype element, layout;
  char representation[MPI_MAX_DATAREP_STRING];
  OK(MPI_File_write_ordered(file, "abcd", 4, MPI_BYTE, MPI_STATUS_IGNORE));
  OK(MPI_Barrier(MPI_COMM_WORLD));
  OK(MPI_File_set_view(file, MPI_DISPLACEMENT_CURRENT, MPI_INT, MPI_INT, "native", MPI_INFO_NULL));
  OK(MPI_File_get_view(file, &displacement, &element, &layout, representation));
  CHECK_EQ(displacement, 8);
  close_file(file);
}

int main(void) {
  start();
  modes();
  MPI_File file = open_file("data", MPI_MODE_CREATE | MPI_MODE_RDWR);
  properties(file);
  view_and_pointers(file);
  close_file(file);
  if (rank == 0) {
    OK(MPI_File_delete("data", MPI_INFO_NULL));
    FAILS(MPI_File_delete("data", MPI_INFO_NULL), MPI_ERR_NO_SUCH_FILE);
  }
  current_displacement();
  return finish();
}
