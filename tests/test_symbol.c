#include "support.h"

#include "import/symbols/symbol.h"
#include "profile/demangle.h"
#include "profile/short_name.h"

/* "MODULE | NAME" */
static const char *split(ff_symbol symbol)
{
    ff_profile *profile = keep_profile(ff_profile_new());
    CHECK_NUMBER(ff_symbol_add(&profile->frames, &symbol, NULL), 0);
    const ff_frame *frame = &profile->frames.items[0];
    CHECK(ff_bytes_is(symbol.text, frame->full));
    return text_of("%s | %s", frame->module, frame->name);
}

static void check_splits(const char *const (*cases)[2])
{
    for (; (*cases)[0]; cases++)
        CHECK_TEXT(split((ff_symbol){.text = ff_bytes_of((*cases)[0])}), (*cases)[1]);
}

TEST(haskell_names_split_as_ghc_splits_them)
{
    static const char *const cases[][2] = {
        {"Lang.Eval.eval.go", "Lang.Eval | eval.go"},
        {"Ops.\\/", "Ops | \\/"},
        {"Lang.Ops./.", "Lang.Ops | /."},
        {"Lang.Ops.:::", "Lang.Ops | :::"},
        {"Größe.Maß.合計.λ", "Größe.Maß | 合計.λ"},
        {"Main.CAF:x", "Main | CAF:x"},
        {NULL},
    };
    check_splits(cases);
}

TEST(native_names_give_their_namespace_or_library)
{
    static const char *const cases[][2] = {
        {"main", " | main"},
        {"parse.constprop.0", " | parse.constprop.0"},
        {"a::b::f", "a::b | f"},
        {"void a::Grid<b::T>::fill(c::D) const", "a | Grid<b::T>::fill(c::D) const"},
        {"Task::operator<<(int)", "Task | operator<<(int)"},
        {"(anonymous namespace)::f", " | (anonymous namespace)::f"},
        {"app::run::{{closure}}::h0123456789abcdef", "app | run::{{closure}}"},
        {"<app::db::Row as core::fmt::Debug>::fmt",
         "app::db | <app::db::Row as core::fmt::Debug>::fmt"},
        {"_$LT$T$u20$as$u20$core..any..Any$GT$::id", "core::any | <T as core::any::Any>::id"},
        {"libc.so.1`malloc+0x1c", "libc.so.1 | malloc"},
        {"[libm.so.6]", "libm.so.6 | [libm.so.6]"},
        {"vfs_read_[k]", "kernel | vfs_read"},
        {NULL},
    };
    check_splits(cases);
}

TEST(go_and_java_names_give_their_package)
{
    static const char *const cases[][2] = {
        {"pkg/path.(*T).M", "pkg/path | (*T).M"},
        {"example.org/a/b.F[c/d.T]", "example.org/a/b | F[c/d.T]"},
        {"gopkg.in/yaml%2ev3.(*parser).peek", "gopkg.in/yaml.v3 | (*parser).peek"},
        {"main.main.func1", "main | main.func1"},
        {"sort.byName.Less", "sort | byName.Less"},
        {"java/util/Map.get_[j]", "java/util | Map.get"},
        {"Ljava/util/Map;::get", "java/util | Map;::get"},
        {"app/gen/script_1:.call", "app/gen | script_1:.call"},
        {"int java.util.Map.size()", "java.util | Map.size()"},
        {"kworker/0", " | kworker/0"},
        {NULL},
    };
    check_splits(cases);
}

TEST(script_names_give_their_file)
{
    static const char *const cases[][2] = {
        {"f (pkg/file.py:12)", "pkg/file.py | f"},
        {"get (/v/lib/site-packages/a/b/c.py:3)", "a/b/c.py | get"},
        {"py::Row.save:/srv/app/db.py", "app/db.py | Row.save"},
        {"block in each - lib/shop.rb:7", "lib/shop.rb | block in each"},
        {"times [c function] - (unknown)", "Ruby | times [c function]"},
        {"JS:*parse /srv/node_modules/qs/lib/parse.js:9:4", "qs/lib/parse.js | parse"},
        {"Builtin:ArrayMap", "V8 | Builtin:ArrayMap"},
        {"thread (0x7F12)", " | thread (0x7F12)"},
        {NULL},
    };
    check_splits(cases);
}

TEST(a_file_or_binary_is_the_module_where_the_name_gives_none)
{
    ff_bytes program = ff_bytes_of("/opt/prog");
    CHECK_TEXT(split((ff_symbol){ff_bytes_of("f"), .binary = program}), "prog | f");
    CHECK_TEXT(split((ff_symbol){ff_bytes_of("a::f"), .binary = program}), "a | f");
    CHECK_TEXT(split((ff_symbol){ff_bytes_of("a::f"), .binary = program, .binary_first = true}),
               "prog | a::f");
    CHECK_TEXT(
        split((ff_symbol){ff_bytes_of("cmp"), .file = ff_bytes_of("internal/bytealg/cmp.s")}),
        "internal/bytealg | cmp");
    CHECK_TEXT(split((ff_symbol){ff_bytes_of("Row.save"),
                                 .file = ff_bytes_of("https://a.example/js/db.js?v=2")}),
               "js/db.js | Row.save");
}

TEST(long_names_shorten_to_what_identifies_them)
{
    static const char *const cases[][2] = {
        {"void std::vector<int, std::allocator<int> >::push_back(int const&)", "vector::push_back"},
        {"ops::Less::operator()<double*, double*>", "Less::operator()"},
        {"a::B::operator<<(a::C const&)", "B::operator<<"},
        {"main::{lambda(int)#1}::operator()(int) const", "main::{lambda}"},
        {"(anonymous namespace)::f(int)", "f"},
        {"<&mut a::Map<K,V> as core::Iterator>::next", "Map::next"},
        {"core::ptr::<impl a::Show for b::Row>::show", "Row::show"},
        {"Sort[go.shape.int]", "Sort"},
        {"(*T).M", "(*T).M"},
        {"fmap.<|>", "fmap.<|>"},
        {"CAF:x", "CAF:x"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_TEXT(keep_text(ff_short_name(cases[i][0])), cases[i][1]);
}

TEST(any_mix_of_notations_keeps_its_text_and_gets_a_name)
{
    static const char *const parts[] = {
        "a",   "B",    "L",    "::",  ".",    "/",   "<", ">", "(", ")", " ",   ":1",   "`",
        " - ", "$LT$", "_[k]", "JS:", "py::", ".js", "{", ";", "[", "]", ".so", " as ", "operator"};
    GRand *random = keep(g_rand_new_with_seed(6), (GDestroyNotify)g_rand_free);
    for (int round = 0; round < 3000; round++) {
        const char *text = "";
        for (int count = g_rand_int_range(random, 1, 9); count; count--)
            text = text_of("%s%s", text, parts[g_rand_int(random) % G_N_ELEMENTS(parts)]);
        CHECK(!g_str_has_suffix(split((ff_symbol){.text = ff_bytes_of(text)}), " | "));
        CHECK(keep_text(ff_short_name(text))[0]);
    }
}

static const char *demangled(const char *symbol)
{
    const char *name = keep_text(ff_demangle(ff_bytes_of(symbol)));
    return name ? name : "(not mangled)";
}

TEST(cpp_and_both_kinds_of_rust_symbol_are_demangled)
{
    CHECK_TEXT(demangled("_ZN4grid4stepEi"), "grid::step(int)");
    CHECK_TEXT(demangled("__ZNK4grid4sizeEv"), "grid::size() const");
    CHECK_TEXT(demangled("_Znwm@plt"), "operator new(unsigned long)@plt");
    CHECK_TEXT(demangled("_ZN4demo4main28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcdefE"),
               "demo::main::{{closure}}");
    CHECK_TEXT(demangled("_RNvCs1234abcd_4demo4work"), "demo::work");
    CHECK_TEXT(demangled("_Run"), "(not mangled)");
    CHECK_TEXT(demangled("main"), "(not mangled)");
}

TEST(a_symbol_that_stands_for_an_endless_name_stays_mangled)
{
    const char *doubling = "_Z1f1AIiE";
    for (const char *earlier = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *earlier; earlier++)
        doubling = text_of("%sS_IS%c_S%c_E", doubling, *earlier, *earlier);
    CHECK_HAS(demangled("_Z1f1AIiES_IS0_S0_E"), "A<A<int>, A<int> >");
    CHECK_TEXT(demangled(doubling), "(not mangled)");
    CHECK_TEXT(demangled("_RNvC1a1fINvC1a1gFGzzzzzzzzzz_EuE"), "(not mangled)");
}

static const ff_frame *frame_of(const char *text)
{
    ff_profile *profile = keep_profile(ff_profile_new());
    CHECK_NUMBER(ff_symbol_frame(&profile->frames, ff_bytes_of(text), NULL), 0);
    CHECK_TEXT(profile->frames.items[0].full, text);
    return &profile->frames.items[0];
}

TEST(a_line_from_py_spy_or_rbspy_is_no_definition)
{
    const ff_frame *work = frame_of("work (app.py:4)");
    CHECK_TEXT(work->source, "app.py");
    CHECK_NUMBER(work->sampled_line, 4);
    CHECK_NUMBER(frame_of("each - lib/shop.rb:7")->sampled_line, 7);
    CHECK_TEXT(frame_of("JS:*f /srv/a.js:9:4")->source, "/srv/a.js:9:4");
    const ff_frame *generator = frame_of("<genexpr> (app.py:11)");
    CHECK_TEXT(generator->name, "<genexpr>:11");
    CHECK_TEXT(generator->source, "app.py:11");
}

TEST(numbers_that_change_with_each_build_are_not_matched_by)
{
    static const char *const cases[][2] = {
        {"app/Job$$Lambda$11.0x0000000801001a00.run", "Job$$Lambda.run"},
        {"app/Job$$Lambda$11/0x0000000801001a00.accept", "Job$$Lambda.accept"},
        {"app.Job$$Lambda/0x00007f1.apply", "Job$$Lambda.apply"},
        {"app/Job$$Lambda$3/1831932724.run", "Job$$Lambda.run"},
        {"java/lang/invoke/LambdaForm$DMH.0x0000000800c01000.invoke", "LambdaForm$DMH.invoke"},
        {"jdk/reflect/GeneratedMethodAccessor12.invoke", "GeneratedMethodAccessor.invoke"},
        {"parse.constprop.3", "parse.constprop"},
        {"parse<0000000000001129>", "parse"},
        {"parse.llvm.1234567", "parse.llvm"},
        {"app/Job.lambda$main$0", "Job.lambda$main$0"},
        {"crypto/sha256.block2", "block2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        CHECK_TEXT(frame_of(cases[i][0])->key, cases[i][1]);
}

TEST(gos_assembly_belongs_to_its_package)
{
    ff_symbol symbol = {ff_bytes_of("aeshashbody"),
                        .file = ff_bytes_of("/usr/lib/go/src/runtime/asm_amd64.s")};
    CHECK_TEXT(split(symbol), "runtime | aeshashbody");
}
