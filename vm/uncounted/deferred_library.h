/* The source text of vm/library/deferred/, which is outside the heap until a program needs it. */
#pragma once

#include "vm/boot.h"

/* Terminated by an entry whose `name` is NULL. A name has no directory and no extension. */
extern const Script deferred_library_files[];
