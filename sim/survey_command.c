/* texsim survey */
#include "commands.h"
#include "inputs.h"
#include "program.h"

#include <texsim/survey.h>

#include <stdio.h>
#include <stdlib.h>

static cli_status judge(const cli *invocation, const texsim_survey *survey)
{
    if (survey->places_over_budget) {
        fprintf(stderr, "texsim: failed: places over the budget: %u of %u\n",
                survey->places_over_budget, survey->place_count);
        return CLI_MISSED;
    }
    if (invocation->options.budget == TEXSIM_NO_BUDGET || cli_has(invocation, "allow-incomplete") ||
        !texsim_incomplete_fails_limits(&survey->incomplete))
        return CLI_DONE;
    fputs("texsim: failed: the budget cannot be checked, because the scene leaves out mod files or "
          "forms of unknown size; fix those files, or give --allow-incomplete\n",
          stderr);
    return CLI_MISSED;
}

static bool report(const cli *invocation, const texsim_survey *survey, const char *command_line)
{
    const char *out = cli_text(invocation, "out");
    bool as_json = cli_has(invocation, "json");
    if (out && !texsim_survey_save(survey, out, command_line, invocation->error))
        return false;
    char *text = as_json ? texsim_survey_json(survey, command_line, invocation->error)
                         : texsim_survey_text(survey, invocation->error);
    return cli_print_result(invocation, text) == CLI_DONE &&
           (!out || as_json ||
            cli_printf(invocation,
                       "\nOpen %s/survey.png\nTo see the worst places in detail, replay "
                       "%s/worst.csv with the same options.\n",
                       out, out));
}

static cli_status survey_scenes(const cli *invocation, const texsim_survey_setup *setup)
{
    char *command_line = cli_command_line(invocation);
    texsim_survey *survey = command_line ? texsim_survey_create(setup, invocation->error) : NULL;
    cli_status status =
        survey && report(invocation, survey, command_line) ? judge(invocation, survey) : CLI_FAILED;
    texsim_survey_free(survey);
    free(command_line);
    return status;
}

static cli_status run(cli *invocation)
{
    texsim_survey_setup setup = {.options = &invocation->options, .monitor = invocation->monitor};
    if (cli_has(invocation, "cell") && !(cli_number(invocation, "cell", &setup.cell) &&
                                         texsim_survey_check_cell(setup.cell, invocation->error)))
        return CLI_FAILED;

    /* --root and --draw-params are the first scene's alone, so it can be compared with itself. */
    const char *against = cli_text(invocation, "against");
    texsim_scene *scene = inputs_load_scene(invocation, invocation->operands[0]);
    texsim_scene *other =
        scene && against ? texsim_scene_load(against, NULL, invocation->monitor, invocation->error)
                         : NULL;
    setup.scene = scene;
    setup.against = other;
    bool is_loaded = scene && (!against || (other && overwrite_check_assets(invocation, other)));
    cli_status status = is_loaded ? survey_scenes(invocation, &setup) : CLI_FAILED;
    texsim_scene_free(other);
    texsim_scene_free(scene);
    return status;
}

static const cli_flag flags[] = {
    {.name = "cell", .value = "METRES", .help = "the side of each cube (default: 16)"},
    {.name = "against", .value = "SCENE", .help = "measure this scene at the same places too"},
    {.name = "out",
     .value = "DIR",
     .help = "write places.csv, a heat map and a trace of the worst places here"},
    {.name = "json", .help = "print survey.json in place of the verdict for people"},
    {.name = "allow-incomplete", .help = "let --budget pass though some files were not counted"},
    INPUTS_SCENE_FLAGS,
    {0},
};

const cli_command survey_command = {
    .name = "survey",
    .summary = "find the memory at every place, with no camera path",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .flags = flags,
    .takes_replay_options = true,
    .example = "texsim survey modded --against vanilla --budget 3GiB --out surveyed",
    .run = run,
};
