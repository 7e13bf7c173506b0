// Ends a run with an exhaustive collection, so that live_bytes counts only reachable cells.
gc();
