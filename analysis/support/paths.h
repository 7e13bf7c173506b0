/* Locates the other files of gclab, both in a build tree and installed under any prefix. Each
 * function returns a new absolute path, whether or not a file exists there. */
#pragma once

/* A file or directory that is installed unchanged from the source tree, such as "workloads". */
char *get_data_path(const char *name);

/* A helper program or an archive that the build makes. */
char *get_library_path(const char *name);

/* The directory that contains the plugin headers' `gc/`. */
char *get_include_directory(void);

/* The `gclab` that users start, whichever program calls this. */
char *get_program_path(void);

/* The running program. */
char *get_executable_path(void);
