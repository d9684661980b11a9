/* A mod loader's file, through the TOML reader and the sort. */
#include "games/elden_ring/format/loader_file.h"
#include "support/damage.h"

FUZZ_TARGET(loader_file);

FUZZ_TARGET(loader_file)
{
    loader_file file = {0};
    bool ok = loader_file_parse(input, &file, error) && loader_file_sort(&file, error);
    loader_file_free(&file);
    return ok;
}
