/* What came of grading a claim, or all the claims of a row. */
#pragma once

enum verdict {
    VERDICT_OK,
    VERDICT_WRONG,
    VERDICT_ONE_ABOVE, /* these two are wrong too, perhaps only by how things are numbered */
    VERDICT_ONE_BELOW,
    VERDICT_UNREADABLE, /* the file, and not the claim, may be at fault */
};
