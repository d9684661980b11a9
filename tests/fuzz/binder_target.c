/* A binder's index, and each of its members. */
#include "support/damage.h"

#include "games/elden_ring/format/binder.h"

FUZZ_TARGET(binder);

FUZZ_TARGET(binder)
{
    binder archive = {0};
    buffer scratch = {0};
    bool ok = binder_parse(input, &archive, error) && binder_check_data(&archive, input, error);
    for (uint32_t i = 0; ok && i < archive.member_count; i++) {
        byte_span content;
        ok = binder_open_member(&archive.members[i], input, &scratch, &content, error);
    }
    buffer_free(&scratch);
    binder_free(&archive);
    return ok;
}
