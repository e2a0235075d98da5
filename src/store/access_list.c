#include "store/access_list.h"

#include <endian.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <stdlib.h>

typedef struct posix_acl_xattr_entry entry;

static entry *entries_of(const struct buffer *list)
{
    return (entry *)(list->bytes + sizeof(struct posix_acl_xattr_header));
}

static size_t count_entries(const struct buffer *list)
{
    return (list->size - sizeof(struct posix_acl_xattr_header)) / sizeof(entry);
}

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    if (a->e_tag != b->e_tag)
        return le16toh(a->e_tag) - le16toh(b->e_tag);
    if (a->e_id == b->e_id)
        return 0;
    return le32toh(a->e_id) < le32toh(b->e_id) ? -1 : 1;
}

/* Adds it, with no rights, if it is not there. The pointer lasts until the next call. */
static entry *find_entry(struct buffer *list, uint16_t tag, uint32_t id)
{
    const entry wanted = {.e_tag = htole16(tag), .e_id = htole32(id)};
    const size_t count = count_entries(list);
    for (size_t i = 0; i < count; i++)
        if (compare_entries(&entries_of(list)[i], &wanted) == 0)
            return &entries_of(list)[i];
    buffer_add(list, BYTES_OF(wanted));
    return &entries_of(list)[count];
}

/* The owner's, the group's or the others', which every list has. */
static entry *find_unnamed(struct buffer *list, uint16_t tag)
{
    return find_entry(list, tag, (uint32_t)ACL_UNDEFINED_ID);
}

void access_list_hand_over(struct buffer *list, const struct stat *from, const struct stat *to)
{
    if (to->st_uid != from->st_uid) {
        const uint16_t rights = find_unnamed(list, ACL_USER_OBJ)->e_perm;
        find_entry(list, ACL_USER, from->st_uid)->e_perm = rights;
    }
    if (to->st_gid != from->st_gid) {
        const uint16_t rights = find_unnamed(list, ACL_GROUP_OBJ)->e_perm;
        const uint16_t of_others = find_unnamed(list, ACL_OTHER)->e_perm;
        find_entry(list, ACL_GROUP, from->st_gid)->e_perm |= rights;
        find_unnamed(list, ACL_GROUP_OBJ)->e_perm &= of_others;
    }
    qsort(entries_of(list), count_entries(list), sizeof(entry), compare_entries);
}
