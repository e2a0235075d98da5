/* The processes that descend from this one, which has one thread, as /proc shows them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct usage {
    double seconds;      /* of processor time */
    double user_seconds; /* of those, outside the kernel */
    uint64_t memory;     /* resident bytes */
    bool is_runnable;    /* some thread has a processor, or is in the queue for one */
};

/*
 * It may miss a process that ends meanwhile, but never counts one twice. Pages that several share
 * may count for each of them, but only while the sum stays within `memory_limit`.
 */
struct usage descendants_measure(uint64_t memory_limit);

/*
 * Kills them all and waits for them. Returns the processor time of all that ever were, and the most
 * memory that any one of those had.
 */
struct usage descendants_end(void);
