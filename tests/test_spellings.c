#include "support.h"

#include "layout/labels/naming.h"

static const ff_frame *frame_of(const char *symbol)
{
    const ff_profile *profile = import_text(text_of("%s 1\n", symbol));
    return ff_profile_frame(profile, profile->nodes[FF_ROOT].first_child);
}

/* Qualified, short, inner and bare. */
static const char *spelt(const char *symbol)
{
    g_auto(ff_spellings) s = ff_spellings_of(frame_of(symbol));
    return text_of("%s | %s | %s | %s", s.texts[1], s.texts[2], s.texts[3], s.texts[4]);
}

static const char *const cases[][2] = {
    {"java/util/Formatter$Flags.parse(java.util.Locale)",
     "Formatter$Flags.parse | Formatter$Flags.parse | Flags.parse | parse"},
    {"void std::vector<std::pair<int, int> >::__push_back(int const&)",
     "std::vector::__push_back | vector::__push_back | vector::__push_back | __push_back"},
    {"a::Index<int>::operator()(int) const",
     "a::Index::operator() | Index::operator() | Index::operator() | Index::operator()"},
    {"JS:~render /srv/js/app.js:5:14", "render (app.js) | render | render | render"},
    {"example.com/shop.(*Set[go.shape.string]).Add",
     "shop.(*Set).Add | (*Set).Add | (*Set).Add | Add"},
    {"System.FilePath.</>", "System.FilePath.</> | </> | </> | </>"},
    {"Lang.Eval.eval.go", "Lang.Eval.eval.go | eval.go | eval.go | eval.go"},
};

TEST(spellings_drop_parameters_arguments_marks_and_folders_first)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_TEXT(spelt(cases[i][0]), cases[i][1]);
}

TEST(whatever_a_box_says_is_known_again)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const ff_frame *frame = frame_of(cases[i][0]);
        ff_box_name name = {ff_spellings_of(frame), .is_shared = i % 2};
        size_t length = strlen(name.spellings.texts[FF_SPELT_BARE]);
        for (int room = 0; room < 70; room++) {
            name.common =
                (size_t)room % (length - strspn(name.spellings.texts[FF_SPELT_BARE], "_"));
            const char *label =
                keep_text(ff_box_name_fit(&name, &fixed_pitch, (ff_font){2, false}, room));
            CHECK(!label || ff_frame_is_spelt(frame, label));
            CHECK(!label || !ff_frame_is_spelt(frame_of("Other.thing"), label));
        }
        ff_spellings_clear(&name.spellings);
    }
}
