#include "solver/draws/joint.h"

static uint128 count_numbers(struct joint_shape shape)
{
    return (uint128)shape.rows * (JOINT_TOTALS + shape.width) + shape.cut_count;
}

bool joint_fits(struct joint_shape shape)
{
    return count_numbers(shape) <= MAX_JOINT_SIZE / floats_size(1, 2);
}

struct memo_table *joint_create(struct memo_key key, struct joint_shape shape, size_t limbs)
{
    const size_t count = (size_t)count_numbers(shape);
    struct memo_table *table =
        memo_table_create(key, 0, sizeof(struct joint) + floats_size(count, limbs));
    struct joint *joint = (struct joint *)table->contents;
    *joint = (struct joint){
        .shape = shape,
        .limbs = limbs,
        .good_bits = 64 * (int)limbs - bits_lost_to(shape.operations),
    };
    floats_set_zero(joint_part(joint, 0, JOINT_ENDED), count);
    return table;
}

const struct joint *joint_complete(struct memo_table *table, struct memo_view *memo)
{
    const struct joint *joint = (const struct joint *)table->contents;
    COUNT_DOWN(row, joint->shape.rows) {
        const struct floats ended = joint_part(joint, row, JOINT_ENDED);
        const struct floats totals = joint_part(joint, row, JOINT_TOTALS);
        float_add(ended, joint_part(joint, row, JOINT_LOST));
        for (int64_t i = 0; i < (int64_t)joint->shape.width; i++)
            float_add(ended, floats_at(totals, i));
        if (row > 0) {
            const struct floats going_before = joint_part(joint, row - 1, JOINT_GOING);
            float_add(going_before, joint_part(joint, row, JOINT_GOING));
            float_add(going_before, ended);
        }
    }
    memo_keep(memo, table);
    return joint;
}
