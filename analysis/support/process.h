/* Starting other programs. Every child process that executes a program starts here. */
#pragma once

#include "analysis/support/files.h"
#include <sys/types.h>

/* The descriptor on which an engine process writes its row. */
enum { ROW_DESCRIPTOR = 3 };

/* Values of SpawnOptions.descriptors, besides a descriptor of the parent. */
enum { SPAWN_INHERIT = 0, SPAWN_NULL_DEVICE = -1 };

typedef struct {
    const char *const *argv; /* ends with NULL; argv[0] is looked up in PATH */
    /* What the child gets as its standard input, output and error, and as ROW_DESCRIPTOR. */
    int descriptors[ROW_DESCRIPTOR + 1];
    const char *directory; /* its working directory; NULL to inherit */
    bool has_empty_environment;
    bool has_own_process_group;
} SpawnOptions;

/* Returns the child's id, or -1 with errno set if the program cannot be executed. The child starts
 * with no signal blocked, and is killed when the calling thread exits. */
pid_t process_spawn(SpawnOptions options);

/* Returns the wait status, which is 0 on success. */
int process_wait(pid_t child);

/* Runs a child to its end and returns its wait status. Unless `output` is NULL, it receives what
 * the child wrote to `captured_descriptor`. If the program cannot be executed, this prints the
 * cause and returns exit status 127. */
int process_run(SpawnOptions options, int captured_descriptor, ByteBuffer *output);

/* A new string such as "exit status 2" or "Segmentation fault". */
char *process_describe_status(int wait_status);

bool process_is_on_path(const char *program);

/* Replaces this process with the command `argv_head` followed by `argv_tail`. Each ends with NULL.
 */
[[noreturn]] void process_exec(const char *const *argv_head, char *const *argv_tail);
