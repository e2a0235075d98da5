/* Writes a seeded workload to standard output: generate NAME ROWS. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../tests/support/random.h"

static void benevolent(uint64_t row)
{
    printf("%" PRIu64 ",%" PRIu64 "\n", row, random_between(1, 32767));
}

/* About one claim in three is right. */
static void teams(uint64_t row)
{
    const uint64_t players = random_between(1, 32767);
    const uint64_t gain = row % 3 == 0 ? (UINT64_C(1) << __builtin_popcountll(players)) - 1 : 1;
    printf("%" PRIu64 ",Team %" PRIu64 ",%" PRIu64 ",%" PRIu64 "\n", row, random_between(1, 10000),
           players, players + gain);
}

static void judge(uint64_t row)
{
    (void)row;
    printf("%" PRIu64 "\n", random_between(1, 32767));
}

static void quoted(uint64_t row)
{
    printf("\"%" PRIu64 "\",\"%" PRIu64 "\"\n", row, random_between(1, 32767));
}

static void bad(uint64_t row)
{
    printf("%" PRIu64 ",x%" PRIu64 "\n", row, random_between(1, 32767));
}

static void broken(uint64_t row)
{
    printf("\"%" PRIu64 "\"x,%" PRIu64 "\n", row, random_between(1, 32767));
}

static void wide(uint64_t row)
{
    static const char *const cells[] = {"alpha", "12.5", "Lee Ann", "2024-03-01", "\"a, b\""};
    for (int column = 0; column < 48; column++)
        printf("%s,", cells[random_between(0, 4)]);
    benevolent(row);
}

/* LeetCode's range, times `scale`. */
static void print_game(uint64_t scale)
{
    const uint64_t n = random_between(0, 10000);
    const uint64_t k = random_between(0, n);
    printf("%" PRIu64 ",%" PRIu64 ",%" PRIu64 "\n", n * scale, k * scale,
           random_between(1, 10000) * scale);
}

static void new21(uint64_t row)
{
    (void)row;
    print_game(1);
}

static void new21_huge(uint64_t row)
{
    (void)row;
    print_game(UINT64_C(100000000000000));
}

static void small_dice(uint64_t row)
{
    (void)row;
    const uint64_t max_pts = random_between(2, 20), k = random_between(1, 1000);
    printf("%" PRIu64 ",%" PRIu64 ",%" PRIu64 "\n", k + random_between(0, max_pts - 1), k, max_pts);
}

static void josephus(uint64_t row)
{
    static uint64_t intervals[50];
    for (int i = 0; row == 1 && i < 50; i++)
        intervals[i] = random_between(2, 1000);
    const uint64_t players = random_between(1, UINT64_C(1000000000000000000));
    printf("%" PRIu64 ",%" PRIu64 "\n", players, intervals[random_between(0, 49)]);
}

static void claims(uint64_t row)
{
    const uint64_t n = random_between(0, 10000), k = random_between(0, n);
    printf("%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",0.%" PRIu64 "\n", n, k, random_between(1, 10000),
           row);
}

/* Each row has the columns of both new21 and dice. */
static void dice(uint64_t row)
{
    static const char *const dice[] = {"2d6", "d6+d8", "pig", "3d4", "d{1..9 10:4}"};
    const uint64_t k = random_between(1, 300), n = k + random_between(0, 9);
    printf("%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%s\n", n, k, 10 + row % 5, dice[row % 5]);
}

static void objects(uint64_t row)
{
    printf("{\"id\":%" PRIu64 ",\"players\":%" PRIu64 "}\n", row, random_between(1, 32767));
}

/* About 4,000 bytes of working, with no box. The claim is the last number, and right once in 41. */
static void print_reply(const char *line_end)
{
    static const char *const steps[] = {
        "Counting on from there, the next to leave is seat",
        "So the circle shrinks again (we skip two and remove one), and we are at",
        "**Check:** with $J(n) = (J(n-1) + 3) mod n$, that gives",
    };
    for (int step = 0; step < 63; step++)
        printf("%s %" PRIu64 ".%s", steps[random_between(0, 2)], random_between(1, 41),
               step % 4 == 3 ? line_end : " ");
    printf("The survivor is seat %" PRIu64 ", as the working above shows.", random_between(1, 41));
}

static void replies(uint64_t row)
{
    printf("%" PRIu64 ",\"", row);
    print_reply("\n");
    fputs("\"\n", stdout);
}

static void reply_objects(uint64_t row)
{
    printf("{\"id\":%" PRIu64 ",\"reply\":\"", row);
    print_reply("\\n");
    fputs("\"}\n", stdout);
}

#define SIX_COLUMNS "a,b,c,d,e,f,"
#define TWENTY_FOUR_COLUMNS SIX_COLUMNS SIX_COLUMNS SIX_COLUMNS SIX_COLUMNS

static const struct workload {
    const char *name, *header;
    void (*print_row)(uint64_t row);
} workloads[] = {
    {.name = "benevolent", .header = "id,players\n", .print_row = benevolent},
    {.name = "teams", .header = "id,team,players,claim\n", .print_row = teams},
    {.name = "judge", .header = "", .print_row = judge},
    {.name = "quoted", .header = "\"id\",\"players\"\n", .print_row = quoted},
    {.name = "bad", .header = "id,players\n", .print_row = bad},
    {.name = "broken", .header = "id,players\n", .print_row = broken},
    {.name = "wide",
     .header = TWENTY_FOUR_COLUMNS TWENTY_FOUR_COLUMNS "id,players\n",
     .print_row = wide},
    {.name = "new21", .header = "n,k,max_pts\n", .print_row = new21},
    {.name = "new21-huge", .header = "n,k,max_pts\n", .print_row = new21_huge},
    {.name = "small-dice", .header = "n,k,max_pts\n", .print_row = small_dice},
    {.name = "josephus", .header = "players,interval\n", .print_row = josephus},
    {.name = "claims", .header = "n,k,max_pts,claim\n", .print_row = claims},
    {.name = "dice", .header = "n,k,max_pts,die\n", .print_row = dice},
    {.name = "objects", .header = "", .print_row = objects},
    {.name = "replies", .header = "id,reply\n", .print_row = replies},
    {.name = "reply-objects", .header = "", .print_row = reply_objects},
};

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 3 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(argv[1], workloads[i].name) != 0)
            continue;
        fputs(workloads[i].header, stdout);
        const uint64_t rows = strtoull(argv[2], NULL, 10);
        for (uint64_t row = 1; row <= rows; row++)
            workloads[i].print_row(row);
        return fclose(stdout) != 0;
    }
    fputs("usage: generate WORKLOAD ROWS\n", stderr);
    return 2;
}
