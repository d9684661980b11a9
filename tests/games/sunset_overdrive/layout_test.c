/* Sunset Overdrive's layout.csv. */
#include "games/sunset_overdrive/format/layout.h"
#include "support/damage.h"
#include "support/test.h"

FUZZ_TARGET(sunset_layout);

#define ROWS \
    "\"sound\\a, b.wem\",x,0,9,soundbank,built,,Yes,Yes,0x1,0,a00s002.us,0\r\n" \
    "\"Textures\\Wall.texture\",x,0,70,texture,built,,Yes,Yes,0x2,0,g00s000,100\r\n" \
    "\"textures\\wall.texture\",x,0,900,texture,stream,,Yes,Yes,0x2,0,g01s000,5000000000\r\n" \
    "\"textures\\wall.texture\",x,0,70,texture,built,,Yes,Yes,0x2,0,G01S000,0\r\n"

static void assert_has_the_wall(const char *text)
{
    sunset_layout layout = {0};
    texsim_error error;
    assert_ok(sunset_layout_parse(span_of_text(text), "layout.csv", &layout, &error), &error);
    assert_int_equal(layout.archives.count, 2);
    size_t count, sd = sunset_layout_find(&layout, SUNSET_TEXTURE, "textures/wall.texture", &count);
    assert_int_equal(count, 2);
    assert_string_equal(layout.entries.items[sd].path, "Textures/Wall.texture");
    assert_int_equal(layout.entries.items[sd].offset, 100);
    size_t hd = sunset_layout_find(&layout, SUNSET_HD_STREAM, "textures/wall.texture", &count);
    assert_int_equal(count, 1);
    assert_int_equal(layout.entries.items[hd].size, 900);
    assert_int_equal(layout.entries.items[hd].offset, 5000000000);
    sunset_layout_find(&layout, SUNSET_MODEL, "textures/wall.texture", &count);
    assert_int_equal(count, 0);
    sunset_layout_free(&layout);
}

TEST(columns_are_found_by_heading_or_by_position)
{
    assert_has_the_wall("a,b,c,d,e,f,g,h,i,j,k,l,m\n" ROWS);
    assert_has_the_wall(ROWS);
    assert_has_the_wall("\xEF\xBB\xBFPath;segment offset;Archive File;Built Type;File Size\n"
                        "Textures\\Wall.texture;100;g00s000;built;70\n"
                        "textures\\wall.texture;5000000000;g01s000;stream;900\n"
                        "textures\\wall.texture;0;g01s000;built;70\n");
}

static void refused(const char *text, const char *words)
{
    texsim_error error;
    assert_refused(fuzz_sunset_layout(span_of_text(text), &error), &error, words);
}

TEST(another_layout_is_refused_at_its_line)
{
    refused(ROWS "a.zone,x,0,big,zone,built,,,,,,g00s000,0\n",
            "layout.csv:5: column 4 (File Size)");
    refused(ROWS "a.zone,x,0,1,zone,built,,,,,,g00s000,-1\n", "(Segment Offset) holds \"-1\"");
    refused(ROWS "a.zone,x,0,1,zone,built\n", "not the name of an archive");
    refused(ROWS "a.texture,x,0,1,texture,hd,,,,,,g00s000,0\n", "not built or stream");
    refused("time,x,y,z\n0,1,2,3\n", "no row is that of");
}

TEST(damage_is_survived)
{
    sweep_damage(sunset_layout, span_of_text("Path,b,c,File Size,e,Built Type\n" ROWS),
                 CUTS_MAY_PASS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_found_by_heading_or_by_position),
        cmocka_unit_test(another_layout_is_refused_at_its_line),
        cmocka_unit_test(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
