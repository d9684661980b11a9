/* Scenes of real files for the rows that decode. They have assets, and nothing that uses them. */
#ifndef BENCH_CORPUS_H
#define BENCH_CORPUS_H

#include "bench.h"

#define CORPUS_PACKAGES "real/elden-ring/asset/aet/aet230"

/* Painted textures, written under the work folder: Sunset Overdrive's for LZ4, and Elden Ring's for
 * zstd. The caller frees the scene. */
texsim_scene *corpus_paint(bench *b, texsim_codec codec, texsim_error *error);

/* Every texture package in a folder, as an asset with one form. */
texsim_scene *corpus_list(const char *directory, texsim_error *error);

/* Adds an asset with one form, which is measured from its file. */
bool corpus_add_file(texsim_scene *scene, const char *file, texsim_error *error);

#endif
