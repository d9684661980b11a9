/* The indexed priority queue, against a plain search for the smallest. */
#include "base/heap.h"
#include "base/random.h"
#include "support/damage.h"
#include "support/test.h"

#define IDS 50

typedef struct plain_queue {
    bool present[IDS];
    heap_entry entries[IDS];
} plain_queue;

static uint32_t plain_rank(const plain_queue *plain, uint32_t id)
{
    uint32_t rank = 0;
    const heap_entry *own = &plain->entries[id];
    for (uint32_t other = 0; plain->present[id] && other < IDS; other++) {
        const heap_entry *entry = &plain->entries[other];
        rank += plain->present[other] &&
                (entry->key != own->key ? entry->key < own->key : entry->sequence < own->sequence);
    }
    return rank;
}

static void change_both(heap *h, plain_queue *plain, rng *random, uint64_t step)
{
    uint32_t id = random_below(random, IDS), action = random_below(random, 6);
    double key = random_below(random, 5); /* few keys, so that there are many ties */
    if (action == 0 && h->count > 0) {
        heap_entry first = heap_pop(h);
        assert_true(plain->present[first.id] && first.key == plain->entries[first.id].key);
        assert_int_equal(plain_rank(plain, first.id), 0);
        plain->present[first.id] = false;
    } else if (action == 1) {
        heap_remove(h, id);
        plain->present[id] = false;
    } else if (action == 2 || plain->present[id]) {
        heap_set_key(h, id, key);
        plain->entries[id].key = key;
    } else {
        heap_push(h, id, key);
        plain->present[id] = true;
        plain->entries[id] = (heap_entry){key, step, id};
    }
    assert_int_equal(heap_contains(h, id), plain->present[id]);
    assert_int_equal(heap_rank(h, id), plain_rank(plain, id));
}

TEST(orders_by_key_then_by_push)
{
    texsim_error error;
    heap h;
    assert_ok(heap_create(&h, IDS, &error), &error);
    plain_queue plain = {0};
    rng random = {1};
    for (uint64_t step = 0; step < 20000; step++)
        change_both(&h, &plain, &random, step);
    heap_free(&h);
}

static bool create_and_free(void *context, texsim_error *error)
{
    (void)context;
    heap h;
    if (!heap_create(&h, IDS, error))
        return false;
    heap_free(&h);
    return true;
}

TEST(reports_failed_allocations)
{
    sweep_allocations(create_and_free, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_by_key_then_by_push),
        cmocka_unit_test(reports_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
