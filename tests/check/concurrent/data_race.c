/* rc, whose barrier does not tell the second thread which slots it is about to overwrite. */
#include "gc/parts/counts.h"

#define undo_log_record(log, source, slot) ((void)(source))
#include "../../../strategies/rc.c" // NOLINT(bugprone-suspicious-include)
