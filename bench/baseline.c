/*
 * What puzzlebatch is measured against, from standard input to standard output:
 *   baseline libcsv       parses, and does nothing else
 *   baseline recurrence   answers New 21 rows with the textbook recurrence, afresh for each
 *   baseline fenwick PLAYERS INTERVAL   prints the Josephus order
 *   baseline walk PLAYERS INTERVAL      prints the survivor
 *   baseline payments     is a solution to UVa 1176, for test to try
 */
#include <csv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARGUMENT = 10000 };

static void ignore_cell(void *bytes, size_t size, void *context)
{
    (void)bytes, (void)size, (void)context;
}

static void ignore_row(int line_end, void *context)
{
    (void)line_end, (void)context;
}

static int parse_only(void)
{
    static char block[64 << 10];
    struct csv_parser parser;
    csv_init(&parser, 0);
    for (size_t size; (size = fread(block, 1, sizeof block, stdin)) > 0;)
        csv_parse(&parser, block, size, ignore_cell, ignore_row, NULL);
    csv_fini(&parser, ignore_cell, ignore_row, NULL);
    csv_free(&parser);
    return 0;
}

/* f(x) is the chance of winning from the total x. Rows that are certain take no time. */
static double probability(long n, long k, long m)
{
    static double f[2 * MAX_ARGUMENT + 1];
    if (k == 0 || n >= k + m - 1)
        return 1;
    for (long x = k; x < k + m; x++)
        f[x] = x <= n;
    f[k - 1] = (double)(n - k + 1) / (double)m;
    for (long x = k - 2; x >= 0; x--)
        f[x] = f[x + 1] + (f[x + 1] - f[x + 1 + m]) / (double)m;
    return f[0];
}

static int answer_by_recurrence(void)
{
    char line[128];
    if (!fgets(line, sizeof line, stdin))
        return 1;
    puts("n,k,max_pts,probability");
    while (fgets(line, sizeof line, stdin)) {
        char *end;
        const long n = strtol(line, &end, 10);
        const long k = strtol(end + 1, &end, 10);
        const long m = strtol(end + 1, &end, 10);
        if (k < 0 || k > n || n > MAX_ARGUMENT || m < 1 || m > MAX_ARGUMENT)
            return 1;
        printf("%ld,%ld,%ld,%.15g\n", n, k, m, probability(n, k, m));
    }
    return 0;
}

/* The usual contest solution, with output as quick as is usual there. */
static int order_by_fenwick_tree(unsigned players, unsigned long interval)
{
    unsigned size = 1;
    while (size < players)
        size *= 2;
    unsigned *tree = calloc(size + 1, sizeof *tree);
    if (!tree)
        return 1;
    for (unsigned i = 1; i <= size; i++) {
        const unsigned before = i - (i & -i);
        tree[i] = before >= players ? 0 : (i < players ? i : players) - before;
    }
    static char out[(64 << 10) + 16];
    size_t used = 0;
    unsigned long rank = 0;
    for (unsigned left = players; left > 0; left--) {
        rank = (rank + interval - 1) % left;
        unsigned seat = 0, rest = (unsigned)rank;
        for (unsigned step = size / 2; step > 0; step /= 2) {
            if (tree[seat + step] <= rest)
                rest -= tree[seat += step];
            else
                tree[seat + step]--;
        }
        char digits[12], *first = digits + sizeof digits;
        *--first = left > 1 ? ' ' : '\n';
        for (seat++; seat > 0; seat /= 10)
            *--first = (char)('0' + seat % 10);
        memcpy(out + used, first, (size_t)(digits + sizeof digits - first));
        used += (size_t)(digits + sizeof digits - first);
        if (used >= sizeof out - 16 || left == 1)
            used -= fwrite(out, 1, used, stdout);
    }
    free(tree);
    return 0;
}

/* The survivor's walk, with a division at each step. */
static int walk_by_dividing(unsigned long players, unsigned long interval)
{
    unsigned long size = 1, seat = 0;
    while (size < players && size < interval) {
        seat += interval % ++size;
        seat -= seat >= size ? size : 0;
    }
    while (size < players) {
        const unsigned long until_wrap = (size - seat - 1) / (interval - 1) + 1;
        if (until_wrap > players - size) {
            seat += (players - size) * interval;
            break;
        }
        size += until_wrap;
        seat += until_wrap * interval - size;
    }
    printf("%lu\n", seat + 1);
    return 0;
}

static int print_payments(void)
{
    char line[32];
    while (fgets(line, sizeof line, stdin)) {
        const unsigned long players = strtoul(line, NULL, 10);
        printf("%lu\n", players + (1UL << __builtin_popcountl(players)) - 1);
    }
    return 0;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "libcsv") == 0)
        return parse_only();
    if (argc == 2 && strcmp(argv[1], "recurrence") == 0)
        return answer_by_recurrence();
    if (argc == 2 && strcmp(argv[1], "payments") == 0)
        return print_payments();
    if (argc == 4 && strcmp(argv[1], "fenwick") == 0)
        return order_by_fenwick_tree((unsigned)strtoul(argv[2], NULL, 10),
                                     strtoul(argv[3], NULL, 10));
    if (argc == 4 && strcmp(argv[1], "walk") == 0)
        return walk_by_dividing(strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10));
    fputs("usage: baseline libcsv | recurrence | payments | fenwick N K | walk N K\n", stderr);
    return 2;
}
