/* Assembles a workload's source from a recipe. A suite's generator prints a JSON array of recipes:
 *
 *   {"name": "splay", "summary": "...", "parts": [PART...]}
 *   {"name": "threads", "reason": "needs Worker"}      a member that cannot run
 *
 * A PART is one of these, where PATH is relative to the checkout:
 *
 *   "text"             copied as it is
 *   {"script": PATH}   that file, unedited, and a semicolon
 *   {"input": PATH}    an expression: {text: "..."} for a UTF-8 file, or else {base64: "..."}
 *
 * If PATH does not exist, the zlib stream PATH.z is decompressed instead. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Returns the new source, or NULL if a file of the checkout is missing or unreadable. */
GString *recipe_assemble(const json_t *recipe, const char *checkout, char **error);
