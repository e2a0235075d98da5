#include "puzzles/page.h"

#include <inttypes.h>

#include "base/memory.h"

int page_number_width(uint64_t value, int at_least)
{
    char digits[MAX_DIGITS];
    const int width = (int)(write_digits(digits, value) - digits);
    return GREATER(width, at_least);
}

void page_bar(struct page *page, double share, int width)
{
    static const char *const eighths[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    int left = (int)(share * width * 8 + 0.5);
    for (int column = 0; column < width; column++) {
        const int filled = LESSER(left, 8);
        buffer_add_string(&page->text, page->unicode ? eighths[filled] : filled >= 4 ? "#" : " ");
        left -= filled;
    }
}

void page_gap(struct page *page, uint64_t count, const char *what)
{
    buffer_format(&page->text, "  %s %" PRIu64 " more %s%s\n", page->unicode ? "⋮" : "...", count,
                  what, plural(count));
}
