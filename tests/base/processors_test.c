#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../support/unit.h"
#include "base/processors.h"

static void write_quota(const char *path, const char *quota)
{
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fputs(quota, file);
    fclose(file);
}

TEST(the_least_quota_above_a_group_counts)
{
    char root[] = "/tmp/cgroup-XXXXXX";
    assert_non_null(mkdtemp(root));
    assert_int_equal(chdir(root), 0);
    assert_int_equal(mkdir("pod", 0700), 0);
    assert_int_equal(processors_of_cgroup(root, "/pod/job"), SIZE_MAX);
    write_quota("pod/cpu.max", "max 100000\n");
    assert_int_equal(processors_of_cgroup(root, "/pod"), SIZE_MAX);
    write_quota("cpu.max", "250000 100000\n");
    assert_int_equal(processors_of_cgroup(root, "/"), 3);
    assert_int_equal(processors_of_cgroup(root, "/pod/job"), 3);
    write_quota("pod/cpu.max", "50000 100000\n");
    assert_int_equal(processors_of_cgroup(root, "/pod/job"), 1);
    const char *const made[] = {"pod/cpu.max", "pod", "cpu.max", root};
    for (size_t i = 0; i < sizeof made / sizeof *made; i++)
        assert_int_equal(remove(made[i]), 0);
}

RUN_TESTS(cmocka_unit_test(the_least_quota_above_a_group_counts))
