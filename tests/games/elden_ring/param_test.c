#include "games/elden_ring/format/param.h"

#include "support/damage.h"
#include "support/files.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

FUZZ_TARGET(param);

#define XML_START \
    "<?xml version=\"1.0\"?>\n<param><type>PARTS_DRAW_PARAM_ST</type>" \
    "<paramdef><type>other</type></paramdef><fields>" \
    "<field name=\"tex_lv01_PlayDist\" defaultValue=\"0.1\"/>" \
    "<field name=\"lodType\" defaultValue=\"1\"/></fields>\n"
/* The 38 values of a row, around a separator. */
#define VALUES(s) \
    "0" s "0" s "0" s "0" s "0" s "0" s "0" s "0" s "0" s "0" s "20" s "0.1" s "0" s "64" s "0" s \
    "0" s "0" s "0" s "0" s "0" s "0" s "0" s "0" s "0" s "0" s "0" s "1" s "0" s "0" s "0" s \
    "0" s "0" s "0" s "0" s "0" s "0" s "0" s "0"

static texsim_error error;

static bool overlay(param_table which, byte_span file, param_rows *rows, texsim_error *failure)
{
    return param_overlay(which, (param_file){.bytes = file}, rows, failure);
}

static param_rows parse(param_table which, byte_span file)
{
    param_rows rows = {0};
    assert_ok(overlay(which, file, &rows, &error), &error);
    return rows;
}

static void assert_is_row_54(byte_span file)
{
    param_rows rows = parse(PARAM_DRAW, file);
    const param_row *row = param_find(&rows, 54);
    assert_present(row);
    assert_near(row->values[DRAW_BORDER], 20, 0);
    assert_near(row->values[DRAW_PLAY], 0.1, 0);
    assert_near(row->values[DRAW_DISTANCE], 64, 0);
    free(rows.items);
}

static buffer binary_sample(void)
{
    static const param_row rows[] = {{.id = 90, .values = {9999}},
                                     {.id = 54, .values = {20, 0.1, 64, 1}},
                                     {.id = 54, .values = {7}}};
    buffer file = {0};
    assert_ok(param_write(PARAM_DRAW, rows, COUNT_OF(rows), &file, &error), &error);
    return file;
}

TEST(sorts_a_binary_and_keeps_the_first_of_equal_ids)
{
    buffer file = binary_sample();
    param_rows rows = {0};
    assert_is_row_54(buffer_span(&file));
    sweep_damage(param, buffer_span(&file), CUTS_ARE_REFUSED);
    assert_refused(overlay(PARAM_SCALE, buffer_span(&file), &rows, &error), &error,
                   "a table of type \"PARTS_DRAW_PARAM_ST\"");
    buffer_patch_u64(&file, 0x40 + 24 + 8, 0);
    assert_refused(overlay(PARAM_DRAW, buffer_span(&file), &rows, &error), &error,
                   "not 144 bytes long");
    buffer_patch_u32(&file, 0x2C, 0x0400);
    assert_refused(overlay(PARAM_DRAW, buffer_span(&file), &rows, &error), &error, "older game");
    buffer_free(&file);
}

TEST(reads_every_text_form)
{
    static const char *const forms[] = {
        "ID,Name,tex_lv01_BorderDist,tex_lv01_PlayDist,drawDist,pad,\n54,,20,0.1,64,[0|0]\n",
        "Row ID,Row Name,Unk10,Unk11,Unk13\r\n54,O, Flame!,20,1E-01,64\r\n",
        ("Row ID;Row Name;Texture Switch - LOD 0-1 Boundry Distance;"
         "Texture Switch - LOD 0-1 Play Distance;Draw - Max Distance\n54;a;b;20;0.1;64;\n"),
        "\xEF\xBB\xBFid;drawdist;tex_lv01_PlayDist;tex_lv01_BorderDist\n\n54;64;0,1;\"20\"\n",
        ("54;a;b;" VALUES(";") ";[0|0]\n"),
        ("54," VALUES(",") "\n"),
        ("Row ID;Row Name;v" VALUES(";v") "\n54;a;b;" VALUES(";") "\n"),
        ("UNFURLED\n54;\n~#a;b;\n~#" VALUES(";\n~#") ";\n"),
        (XML_START
         "<rows><row id=\"54\" tex_lv01_BorderDist=\"20\" drawDist=\"64\"/></rows></param>"),
        (XML_START "<cellStyle>1</cellStyle><rows><row id=\"54\"><field name=\"x\">a</field>"
                   "<field name=\"tex_lv01_BorderDist\"> 20 </field>"
                   "<field name=\"drawDist\">64</field></row></rows></param>")};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_is_row_54(span_of_text(forms[i]));
        sweep_damage(param, span_of_text(forms[i]), CUTS_MAY_PASS);
    }
}

TEST(reads_text_in_utf_16)
{
    static const char *const forms[] = {
        "ID,tex_lv01_BorderDist,tex_lv01_PlayDist,drawDist\r\n54,20,0.1,64\r\n",
        ("<?xml version=\"1.0\" encoding=\"utf-16\"?><param><rows><row id=\"54\" lodType=\"1\" "
         "tex_lv01_BorderDist=\"20\" tex_lv01_PlayDist=\"0.1\" drawDist=\"64\"/></rows></param>")};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        buffer file = {0};
        buffer_u16(&file, 0xFEFF);
        for (const char *c = forms[i]; *c; c++)
            buffer_u16(&file, (uint8_t)*c);
        assert_is_row_54(buffer_span(&file));
        buffer_free(&file);
    }
}

TEST(overlays_by_row_and_field)
{
    buffer file = binary_sample();
    param_rows rows = parse(PARAM_DRAW, buffer_span(&file));
    byte_span edit = span_of_text("ID,tex_lv01_BorderDist\n54,35\n3,8\n");
    assert_ok(overlay(PARAM_DRAW, edit, &rows, &error), &error);
    assert_int_equal(rows.count, 3);
    assert_true(rows.items[0].id == 3 && isnan(rows.items[0].values[DRAW_PLAY]));
    assert_true(rows.items[1].values[DRAW_BORDER] == 35 && rows.items[1].values[DRAW_PLAY] == 0.1);
    assert_near(rows.items[2].values[DRAW_BORDER], 9999, 0);
    free(rows.items);
    buffer_free(&file);
}

TEST(names_what_is_wrong_with_text)
{
    static const char *const cases[][2] = {
        {"ID,Name,Lv00\n1,,1\n", "no column of PartsDrawParam"},
        {"ID,drawDist\n1,far\n", "far"},
        {"ID,drawDist\n1,1e60\n", "drawDist of row 1 must be a finite 32-bit float"},
        {"ID,lodType\n1,1.5\n", "from 0 to 255"},
        {"ID,lodType\n4294967296,1\n", "does not fit 32 bits"},
        {"54,20,1\n", "add the header line"},
        {"UNFURLED\n54;\n~#;\n~#1;\n", "row 54 has 1 values"},
        {"UNFURLED\n~#1;\n", "expected a row's id"},
        {XML_START "<rows><row id=\"1\" drawDist=\"1\"/>", "row 1 has no tex_lv01_BorderDist"},
        {XML_START "<rows><row id=\"1\" drawDist=\"0,5\"/>", "with a point for decimals"},
        {XML_START "<rows><row/>", "its id"},
        {XML_START "<cellStyle>2</cellStyle>", "cellStyle 2"},
        {XML_START "<rows>", "not valid XML"},
        {"<param><type>X</type>", "of type \"X\""},
        {"<param><fields><field name=\"lodType\" defaultValue=\"x\"/>", "defaultValue \"x\""},
        {"<html/>", "not a param from WitchyBND"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        param_rows rows = {0};
        assert_refused(overlay(PARAM_DRAW, span_of_text(cases[i][0]), &rows, &error), &error,
                       cases[i][1]);
    }
}

TEST(chooses_a_table_by_its_whole_name)
{
    assert_int_equal(param_table_of_file("N:\\x\\partsdrawparam.param"), PARAM_DRAW);
    assert_int_equal(param_table_of_file("LoadBalancerDrawDistScaleParam_ps4.param"),
                     PARAM_TABLE_COUNT);
}

TEST(real_exports_agree_with_the_binary)
{
    static const char *const exports[] = {"smithbox/PartsDrawParam",
                                          "yapped/PartsDrawParam",
                                          "yapped-early/PartsDrawParam",
                                          "yapped-unfurled/PartsDrawParam",
                                          "smithbox/LoadBalancerDrawDistScaleParam",
                                          "yapped/LoadBalancerDrawDistScaleParam",
                                          "yapped-unfurled/LoadBalancerDrawDistScaleParam"};
    for (size_t e = 0; e < COUNT_OF(exports); e++) {
        const char *path = shared_path(test_text("real/params/%s.csv", exports[e]));
        param_table which = param_table_of_file(path);
        const char *binary =
            test_text("real/elden-ring/regulation-bin/%s.param", param_table_name(which));
        param_rows truth = parse(which, read_bytes(shared_path(binary)));
        param_rows rows = parse(which, read_bytes(path));
        assert_true(rows.count >= (which == PARAM_DRAW ? 250 : 22));
        for (size_t i = 0; i < rows.count; i++) {
            const param_row *expected = param_find(&truth, rows.items[i].id);
            assert_present(expected);
            for (size_t field = 0; field <= DRAW_DISTANCE; field++)
                assert_near(rows.items[i].values[field], expected->values[field], 0);
        }
        free(rows.items);
        free(truth.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorts_a_binary_and_keeps_the_first_of_equal_ids),
        cmocka_unit_test(reads_every_text_form),
        cmocka_unit_test(reads_text_in_utf_16),
        cmocka_unit_test(overlays_by_row_and_field),
        cmocka_unit_test(names_what_is_wrong_with_text),
        cmocka_unit_test(chooses_a_table_by_its_whole_name),
        cmocka_unit_test(real_exports_agree_with_the_binary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
