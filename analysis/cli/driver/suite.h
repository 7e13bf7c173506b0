/* The part of `gclab suite` that `gclab list` shares. */
#pragma once

/* Prints every suite with its members, and the external suites that have not been added. */
void list_suites(void);
