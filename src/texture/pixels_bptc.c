/* The partitions and indices of BC6H and BC7. */
#include "texture/pixels_bptc.h"

#include "base/text.h"

/* A letter for each texel, row by row, names its subset. A capital is the subset's anchor, whose
 * index is stored without its top bit. */
typedef char partition_map[PIXEL_BLOCK_TEXELS + 1];

static const partition_map one_subset = "Aaaaaaaaaaaaaaaa";

static const partition_map two_subsets[64] = {
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB",
    "AaaaaaabaaabaabB", "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB",
    "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB", "AaaaaaababbbbbbB", "AaaaaaaaaaababbB",
    "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB", "AaaaaaaaaaaabbbB",
    "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB",
    "AaBbaaabaaabaaaa", "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa",
    "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa", "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa",
    "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba", "AabbaabbBbaabbaa",
    "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa",
    "AbBabaabbaababba", "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa",
    "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa", "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa",
    "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa", "AaBbbaabbbaaabba",
    "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB",
};

static const partition_map three_subsets[64] = {
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB",
    "AaaaaaaaBbccbbcC", "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB",
    "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC", "AaaabbBbcccccccC", "AabcaaBcaabcaabC",
    "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC", "AabBcaabCcaaccca",
    "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba",
    "AbcCaBccaabbaaaa", "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb",
    "AaccbbacBbacaacC", "AbbaaBbacaaccccC", "AabbabccabCcaabB", "AaaacaaaCcbbcccB",
    "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC", "AbcaaBcaabCaabca",
    "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC",
    "AacCaabbaaccaabB", "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB",
    "AbaBababababcccC", "AccCabbbacccabbB", "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC",
    "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC", "AaaaaaaacbBccbbC",
    "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca",
};

static const char *map_of(bptc_partition partition)
{
    if (partition.subsets == 1)
        return one_subset;
    return partition.subsets == 2 ? two_subsets[partition.shape] : three_subsets[partition.shape];
}

unsigned bptc_subset(bptc_partition partition, unsigned texel)
{
    return (unsigned)(text_fold(map_of(partition)[texel]) - 'a');
}

void bptc_take_weights(bptc_bits *bits, bptc_partition partition, unsigned index_bits,
                       uint8_t weights[PIXEL_BLOCK_TEXELS])
{
    const char *map = map_of(partition);
    uint32_t last = (1u << index_bits) - 1;
    for (int i = 0; i < PIXEL_BLOCK_TEXELS; i++) {
        bool anchor = map[i] != text_fold(map[i]);
        uint32_t index = bptc_take(bits, anchor ? index_bits - 1 : index_bits);
        weights[i] = (uint8_t)((index * BPTC_WEIGHT_ONE + last / 2) / last);
    }
}
