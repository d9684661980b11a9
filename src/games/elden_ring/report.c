/* What Elden Ring adds to the outputs. */
#include "base/text.h"
#include "games/elden_ring/game.h"
#include "report/game_report.h"

/* Packages come in pairs, so the name of a lone one tells which is missing. */
static const char *lone_form_reason(const texsim_asset *asset)
{
    const char *file = asset->forms[TEXSIM_LOW].file;
    if (!file)
        return NULL;
    if (text_ends_with_folded(file, "_l.tpf.dcx") || text_ends_with_folded(file, "_l.tpf"))
        return "only the _l twin was found, and the full package is missing";
    return "the _l twin is missing, so the full package is drawn at every distance (assumed)";
}

/* An instance turns full below (B - P) * s. */
static double border_reaching(const texsim_draw_param *row, const texsim_options *options, double d)
{
    double scale = row->scale * options->border_scale;
    return scale > 0 ? d / scale + row->play : NAN;
}

static const game_words words = {"instance", "low", "full",
                                 "Each texture package has two forms: the small _l twin is low, "
                                 "and the package itself is full."};

const game_report elden_ring_report = {
    .words = &words, .lone_form_reason = lone_form_reason, .border_reaching = border_reaching};
