#include "import/own/languages.h"

#include "base/words.h"
#include "import/own/libraries.h"
#include "import/symbols/path.h"
#include "profile/short_name.h"
#include "profile/source_place.h"

static ff_bytes module_of(const ff_frame *frame)
{
    return (ff_bytes){frame->module, frame->module_length};
}

static ff_bytes name_of(const ff_frame *frame)
{
    return (ff_bytes){frame->name, frame->name_length};
}

static bool file_is(const ff_frame *frame, const char *patterns)
{
    return ff_words_have(patterns, frame->location.file);
}

/* The first `count` parts of `text`, which any of `separators` divide. */
static ff_bytes first_parts(ff_bytes text, const char *separators, int count)
{
    for (size_t at = 0; at < text.length; at++)
        if (strchr(separators, text.data[at]) && --count == 0)
            return (ff_bytes){text.data, at};
    return text;
}

/* For lists whose words are "java.util.*": matches that package, and all below it. */
static bool is_module_among(const char *words, const ff_frame *frame)
{
    char dotted[64];
    size_t length = MIN(frame->module_length, sizeof dotted - 1);
    for (size_t i = 0; i < length; i++)
        dotted[i] = (char)(frame->module[i] == '/' ? '.' : frame->module[i]);
    dotted[length] = '.';
    return ff_words_have(words, (ff_bytes){dotted, length + 1});
}

/* Whether the module is the binary that holds the code, and no scope in its name. */
static bool is_known_by_binary(const ff_frame *frame)
{
    if (frame->module[0] == '\0')
        return false;
    const char *found = strstr(frame->full, frame->module);
    return !found || strspn(found + frame->module_length, ".:/") == 0;
}

static ff_origin origin_in(ff_origin_kind kind, ff_bytes package)
{
    return (ff_origin){.kind = kind, .package = package};
}

static ff_origin origin_by_path(const ff_frame *frame)
{
    ff_source_place place = ff_place_of_source(frame->location.file);
    if (place.kind == FF_PLACE_STANDARD)
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    if (place.kind == FF_PLACE_PROJECT)
        return (ff_origin){.kind = FF_ORIGIN_PROJECT};
    /* npm's "@babel/core" is one of a family, which is taken as a whole. */
    return origin_in(FF_ORIGIN_INSTALLED, first_parts(place.inside, "/\\", 1));
}

/* ---- Python ---- */

static bool claims_python(const ff_frame *frame)
{
    return file_is(frame, "*.py *.pyx *.pyi <frozen* <string>") ||
           strcmp(frame->name, "<module>") == 0;
}

static bool is_relative(ff_bytes path)
{
    return !ff_bytes_starts(path, "/") && !ff_bytes_starts(path, ".") && !ff_bytes_find(path, ":");
}

/* py-spy gives paths from the top package on, which leaves only names to go by. */
static ff_origin python_origin(const ff_frame *frame)
{
    ff_bytes file = frame->location.file;
    /* Generated code, and the scripts that pip writes to start a package. */
    if (ff_bytes_starts(file, "<") || !ff_bytes_find(ff_path_base(file), "."))
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    ff_origin origin = origin_by_path(frame);
    if (origin.kind != FF_ORIGIN_PROJECT || !is_relative(file))
        return origin;
    ff_bytes package = first_parts(file, "/\\.", 1);
    if (ff_words_have(ff_standard_python, package))
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    if (ff_words_have(ff_python_packages, package))
        return origin_in(FF_ORIGIN_INSTALLED, package);
    bool is_script = ff_path_base(file).length == file.length;
    return origin_in(is_script ? FF_ORIGIN_PROJECT : FF_ORIGIN_UNSURE, package);
}

/* ---- JavaScript, and other languages whose frames name their scripts ---- */

static bool claims_script(const ff_frame *frame)
{
    ff_bytes file = frame->location.file;
    bool is_anonymous = ff_bytes_starts(name_of(frame), "(anonymous ") &&
                        !ff_bytes_starts(name_of(frame), "(anonymous namespace)");
    return ff_path_is_script(file) || is_anonymous ||
           (ff_bytes_find(file, "node_modules") && frame->location.line);
}

static ff_origin script_origin(const ff_frame *frame)
{
    /* Node had no "node:" before version 16, and named its modules by bare paths. */
    static const char built_in[] =
        "internal/* _http_* _stream_* buffer.js events.js fs.js module.js net.js path.js timers.js "
        "util.js vm.js node.js bootstrap_node.js native* ext:* extensions::* chrome-extension:* "
        "<internal:*";
    if (file_is(frame, built_in))
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    ff_origin origin = origin_by_path(frame);
    ff_bytes inside = ff_place_of_source(frame->location.file).inside;
    origin.is_command = ff_bytes_find(inside, "/bin/") || ff_bytes_find(inside, "/cli/") ||
                        ff_words_have("bin.* cli.*", ff_path_base(inside));
    return origin;
}

/* ---- Go ---- */

static bool proves_go(const ff_frame *frame)
{
    return file_is(frame, "*.go") || g_str_has_prefix(frame->full, "runtime.") ||
           g_str_has_prefix(frame->full, "main.main");
}

static bool claims_go(const ff_frame *frame)
{
    if (file_is(frame, "*.go *.s"))
        return true;
    return frame->module[0] && !is_known_by_binary(frame) && strchr(frame->full, '.') &&
           !strstr(frame->full, "::") && frame->full[0] != '[';
}

static ff_origin go_origin(const ff_frame *frame)
{
    ff_bytes package = module_of(frame);
    ff_bytes file = frame->location.file;
    bool has_path = file_is(frame, "*.go *.s");
    /* A program's module may be called "index" too, but then it is not in "src/index". */
    bool may_be_standard = !has_path || is_relative(file) || ff_bytes_find(file, "/src/");
    if ((may_be_standard && ff_starts_as_standard_go(package)) || file_is(frame, "*.s <auto*") ||
        ff_words_have("type type:* go:*", package))
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    ff_bytes module = first_parts(package, "/", ff_bytes_starts(package, "git") ? 3 : 2);
    ff_source_place place = ff_place_of_source(file);
    /* Go's own tools lie beside its standard library. */
    bool is_tool = ff_bytes_find(file, "/src/cmd/") && !ff_bytes_find(file, "/vendor/") &&
                   !ff_bytes_find(file, "@");
    if (has_path && place.kind == FF_PLACE_PACKAGE && !is_tool) {
        bool has_version = ff_bytes_find(place.inside, "@");
        return origin_in(FF_ORIGIN_INSTALLED,
                         has_version ? first_parts(place.inside, "@", 1) : module);
    }
    if (!has_path && ff_words_have(ff_go_modules, package))
        return origin_in(FF_ORIGIN_INSTALLED, module);
    /* In a GOPATH, as Debian builds, every file lies under its import path. */
    bool path_tells = has_path && !ff_bytes_find(file, frame->module);
    bool has_host = ff_bytes_find(first_parts(package, "/", 1), ".");
    return origin_in(has_host && !path_tells ? FF_ORIGIN_UNSURE : FF_ORIGIN_PROJECT, module);
}

/* ---- Java, and other languages of the JVM ---- */

static bool proves_java(const ff_frame *frame)
{
    return ff_words_have("java.* java/* jdk.* jdk/*", module_of(frame)) ||
           file_is(frame, "*.java *.kt *.scala");
}

/* Of the unnamed package, so that it has no module to go by. */
static bool is_in_inner_class(const ff_frame *frame)
{
    const char *dollar = strchr(frame->name, '$');
    return !frame->module[0] && g_ascii_isupper(frame->name[0]) && dollar && strchr(dollar, '.');
}

static bool claims_java(const ff_frame *frame)
{
    if (file_is(frame, "*.java *.kt") || is_in_inner_class(frame))
        return true;
    if (frame->module[0] == '\0' || is_known_by_binary(frame) || frame->full[0] == '[')
        return false;
    /* The JVM's own C++ has "::" too, but no packages. */
    return strpbrk(frame->module, "./") || !strstr(frame->full, "::");
}

static ff_origin java_origin(const ff_frame *frame)
{
    static const char domains[] = "com org net io dev edu app ch de fr it jp me nl ru uk";
    static const char hosts[] = "com.github.* com.google.* io.github.* org.apache.* org.eclipse.* "
                                "com.sun.* uk.co.* uk.ac.*";
    ff_bytes package = module_of(frame);
    bool has_domain = ff_words_have(domains, first_parts(package, "./", 1));
    int parts = is_module_among(hosts, frame) ? 3 : 1 + has_domain;
    ff_bytes owner = first_parts(package, "./", parts);
    if (is_module_among(ff_java_packages, frame))
        return origin_in(FF_ORIGIN_INSTALLED, owner);
    if (is_module_among(ff_standard_java, frame) || ff_words_have(domains, package))
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    /* What is published has a domain. */
    bool is_main = ff_words_have("*.main *::main", first_parts(name_of(frame), "(", 1));
    return origin_in(is_main || !has_domain ? FF_ORIGIN_PROJECT : FF_ORIGIN_UNSURE, owner);
}

/* ---- Rust ---- */

static bool proves_rust(const ff_frame *frame)
{
    return file_is(frame, "*.rs") ||
           ff_words_have("std::rt::* std::sys* core::ops::* core::ptr::* core::iter::* alloc::vec*",
                         ff_bytes_of(frame->full));
}

static bool claims_rust(const ff_frame *frame)
{
    if (file_is(frame, "*.rs"))
        return true;
    return !ff_path_is_library(frame->location.file) &&
           (strstr(frame->full, "::") || strstr(frame->name, "::") || strstr(frame->module, "::") ||
            g_str_has_prefix(frame->full, "_ZN") || g_str_has_prefix(frame->full, "_R"));
}

/* Cargo names a program after its crate, perhaps with hyphens, and a test with a hash too. */
static bool is_named_after(ff_bytes binary, ff_bytes crate)
{
    if (binary.length < crate.length)
        return false;
    for (size_t i = 0; i < crate.length; i++)
        if ((binary.data[i] == '-' ? '_' : binary.data[i]) != crate.data[i])
            return false;
    return binary.length == crate.length || binary.data[crate.length] == '-';
}

/* Nothing for a method of a built-in type, such as <u64>::rotate_left. */
static ff_bytes crate_of(const ff_frame *frame)
{
    ff_bytes module = module_of(frame);
    if (frame->full[0] == '_' || !ff_bytes_equal(module, ff_path_base(frame->location.file)))
        return first_parts(module, ":", 1);
    ff_bytes rest = ff_bytes_of(frame->full);
    ff_bytes scope = ff_take_scope(&rest);
    if (!ff_bytes_starts(scope, "<"))
        return scope;
    ff_bytes trait = {"", 0};
    ff_bytes type = first_parts(ff_implementing_type(scope, &trait), "<", 1);
    return first_parts(ff_bytes_find(type, "::") ? type : trait, ":", 1);
}

static ff_origin rust_origin(const ff_frame *frame)
{
    if (file_is(frame, "*.rs"))
        return origin_by_path(frame);
    ff_bytes crate = crate_of(frame);
    if (crate.length == 0 || ff_words_have(ff_standard_rust, crate))
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    bool is_main = ff_bytes_equal(crate, module_of(frame)) && strcmp(frame->name, "main") == 0;
    if (is_main || is_named_after(ff_path_base(frame->location.file), crate))
        return origin_in(FF_ORIGIN_PROJECT, crate);
    return origin_in(ff_words_have(ff_rust_crates, crate) ? FF_ORIGIN_INSTALLED : FF_ORIGIN_UNSURE,
                     crate);
}

/* ---- Haskell ---- */

static bool proves_haskell(const ff_frame *frame)
{
    return (frame->flags & FF_FRAME_CAF) || strcmp(frame->module, "MAIN") == 0 ||
           file_is(frame, "*.hs");
}

/* A heap's cost centres have no modules. */
static bool claims_haskell(const ff_frame *frame)
{
    if (frame->module[0] == '\0')
        return frame->source[0] == '\0';
    return g_ascii_isupper(frame->module[0]) && !is_known_by_binary(frame);
}

/* Most libraries have no cost centres, so what own code calls is own unless it is known. */
static ff_origin haskell_origin(const ff_frame *frame)
{
    if ((frame->flags & FF_FRAME_RUNTIME) || ff_words_have("MAIN SYSTEM", module_of(frame)))
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    if (is_module_among(ff_haskell_modules, frame))
        return (ff_origin){.kind = FF_ORIGIN_SEALED};
    ff_bytes module = module_of(frame);
    bool is_shared = ff_words_have("Control Data Network System Text", first_parts(module, ".", 1));
    ff_bytes family = first_parts(module, ".", is_shared ? 2 : 1);
    return origin_in(ff_bytes_is(module, "Main") ? FF_ORIGIN_PROJECT : FF_ORIGIN_UNSURE, family);
}

/* ---- C, C++ and all else ---- */

static bool claims_all(const ff_frame *frame)
{
    (void)frame;
    return true;
}

/* A function's outermost namespace, or else its name. */
static ff_bytes outermost_scope(const ff_frame *frame)
{
    /* A function that is in no namespace has its source file for a module. */
    bool is_file = frame->source[0] && strchr(frame->module, '.');
    if (frame->module[0] && frame->module[0] != '(' && !is_known_by_binary(frame) && !is_file)
        return first_parts(module_of(frame), ":", 1);
    ff_bytes name = ff_without_return_type(name_of(frame));
    ff_bytes_take(&name, "(anonymous namespace)::");
    return first_parts(name, ":<(", 1);
}

/* perf gives no scope to an inlined function that is local to one file. So it is with the standard
 * library's templates, when they are given a lambda or a local type. */
static bool is_bare_template(const ff_frame *frame, ff_bytes scope)
{
    static const char members[] = "_M_* _S_* ~_* __invoke* operator operator[] push_back emplace* "
                                  "vector ~vector allocate deallocate unique_ptr ~unique_ptr";
    if (ff_frame_line(frame) || scope.data != frame->name)
        return false;
    const char *rest = frame->name + scope.length;
    return ff_words_have(members, scope) ||
           (rest[0] == '<' && (strstr(rest, "lambda") || strstr(rest, "(anonymous namespace)")));
}

/* Valgrind gives a file no folder, and an inlined function neither namespace nor parameters. */
static bool is_in_standard_file(const ff_frame *frame)
{
    static const char files[] =
        "stl_* *.tcc new_allocator.h alloc_traits.h allocator.h allocated_ptr.h basic_string.h "
        "hashtable.h hashtable_policy.h unordered_map.h unordered_set.h forward_list.h "
        "shared_ptr.h shared_ptr_base.h unique_ptr.h std_function.h std_thread.h invoke.h dl-*";
    return !strchr(frame->name, '(') && file_is(frame, files);
}

/* Its code is known only as "[binary]", and is own where no code with a name is. */
static bool is_stripped_program(const ff_frame *frame)
{
    return frame->name[0] == '[' && frame->source[0] == '/' &&
           !ff_words_have(ff_system_binaries, module_of(frame)) &&
           origin_by_path(frame).kind == FF_ORIGIN_PROJECT;
}

/* Templates and inlined functions of libraries are in the program's binary. */
static ff_origin native_origin(const ff_frame *frame)
{
    ff_bytes scope = outermost_scope(frame);
    ff_bytes binary = module_of(frame);
    if (is_stripped_program(frame))
        return origin_in(FF_ORIGIN_INSTALLED, binary);
    if (ff_words_have("std __gnu_cxx __pstl", scope) || ff_words_have(ff_native_starters, scope) ||
        scope.length == 0 || is_in_standard_file(frame) || is_bare_template(frame, scope))
        return (ff_origin){.kind = FF_ORIGIN_STANDARD};
    if (ff_words_have(ff_system_binaries, binary) || ff_bytes_starts(scope, "operator new") ||
        ff_bytes_starts(scope, "operator delete") || ff_words_have("__* *@plt", scope))
        return (ff_origin){.kind = FF_ORIGIN_SEALED};
    if (ff_words_have(ff_runtime_binaries, binary))
        return origin_in(FF_ORIGIN_INSTALLED, binary);
    ff_origin origin = origin_by_path(frame);
    if (origin.kind != FF_ORIGIN_PROJECT)
        return origin_in(origin.kind, binary);
    if (ff_words_have(ff_native_libraries, scope))
        return origin_in(FF_ORIGIN_INSTALLED, scope);
    if (frame->source[0] || ff_bytes_is(scope, "main"))
        return (ff_origin){.kind = FF_ORIGIN_PROJECT};
    if (ff_words_have(ff_system_functions, scope))
        return (ff_origin){.kind = FF_ORIGIN_SEALED};
    return origin_in(FF_ORIGIN_UNSURE, scope);
}

const ff_language ff_languages[FF_LANGUAGES] = {
    {.claims = claims_python, .origin = python_origin, .reach = FF_REACH_ONE},
    {.claims = claims_script, .origin = script_origin},
    {.proves = proves_java, .claims = claims_java, .origin = java_origin},
    {.proves = proves_go, .claims = claims_go, .origin = go_origin, .reach = FF_REACH_ONE},
    {.proves = proves_rust, .claims = claims_rust, .origin = rust_origin},
    {.proves = proves_haskell,
     .claims = claims_haskell,
     .origin = haskell_origin,
     .reach = FF_REACH_ANY},
    {.claims = claims_all, .origin = native_origin, .reach = FF_REACH_ANY},
};
