/* A file that a user has written, the same however an editor has saved it. */
#ifndef TRAMPOLINE_TEXT_FILE_H
#define TRAMPOLINE_TEXT_FILE_H

#include <stdbool.h>

struct text_file {
  char *text;       /* plain, with a newline after each line; null if it cannot be read */
  char *error;      /* and then why */
  bool was_cleaned; /* a launcher might misread the file itself */
};

/* `what` is for messages: "host file". */
struct text_file text_file_read(const char *path, const char *what);
/* The path of a file in memory with this text, which lasts as long as the launcher. */
char *text_file_make(const char *text);

#endif
