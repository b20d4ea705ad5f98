/* The file of Open MPI's --app and Hydra's -configfile: one program and its options on each line.
 */
#ifndef TRAMPOLINE_PROGRAM_FILE_H
#define TRAMPOLINE_PROGRAM_FILE_H

/* The same arguments, with the words of such a file in the place of its option. */
char **with_program_file(char **words);

#endif
