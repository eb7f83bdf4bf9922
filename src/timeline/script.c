#include "timeline/script.h"

#include "base/text.h"
#include "timeline/tokens.h"

const char ff_default_totals_script[] =
    "GC\n"
    "section \"USER EVENTS (user events are corrected for GC)\"\n"
    "all user by total\n"
    "sum user\n"
    "section \"THREAD EVENTS\"\n"
    "all thread by name\n"
    "sum thread\n";

const char ff_default_timed_script[] = "GC\n"
                                       "section \"USER EVENTS\"\n"
                                       "all user by name\n"
                                       "section \"THREAD EVENTS\"\n"
                                       "all thread by name\n";

const char ff_script_grammar[] =
    "A script is a list of commands, each of which adds rows to the report.\n"
    "\n"
    "  section \"TITLE\"            a heading\n"
    "  EVENT [as \"TITLE\"]         one row\n"
    "  all FILTER [by ORDER]      a row for each match; ORDER is total, name or start\n"
    "  sum FILTER [as \"TITLE\"]    one row for all matches\n"
    "\n"
    "An EVENT is one of\n"
    "\n"
    "  GC                         garbage collection\n"
    "  \"NAME\"                     a user span; \"3 NAME\" is the one with subscript 3\n"
    "  7                          the thread with this id\n"
    "\n"
    "A FILTER is an EVENT, or one of\n"
    "\n"
    "  user                       every user span\n"
    "  thread                     every thread\n"
    "  thread \"REGEX\"             threads whose id or any label matches\n"
    "  thread \"-REGEX\"            the other threads\n"
    "  [FILTER, ...]              whatever any of these matches\n"
    "\n"
    "Strings and comments are written as in Haskell.\n";

typedef struct {
    ff_tokens tokens;
    ff_script *script;
    GError **error;
} parser;

static bool advance(parser *p)
{
    return ff_tokens_next(&p->tokens, p->error);
}

static bool is_at(const parser *p, const char *word)
{
    return p->tokens.kind == FF_TOKEN_WORD && ff_bytes_is(p->tokens.spelling, word);
}

static bool expected(const parser *p, const char *what)
{
    const ff_tokens *tokens = &p->tokens;
    g_autofree char *excerpt = ff_text_excerpt(tokens->spelling, 40);
    g_autofree char *found = tokens->kind == FF_TOKEN_END ? g_strdup("the end of the script")
                                                          : g_strdup_printf("`%s`", excerpt);
    return ff_tokens_fail(tokens, tokens->spelling.data, FF_ERROR_INPUT, p->error,
                          "expected %s, but found %s" FF_ADVICE
                          "see `flamefold timeline --help-script`",
                          what, found);
}

static bool within_limit(const parser *p, size_t count, unsigned limit, const char *what)
{
    if (count <= limit)
        return true;
    return ff_tokens_fail(&p->tokens, p->tokens.spelling.data, FF_ERROR_LIMIT, p->error,
                          "the script has more than %u %s, which is the limit", limit, what);
}

static char *clean_string(const parser *p)
{
    return ff_text_clean((ff_bytes){p->tokens.string->str, p->tokens.string->len});
}

static bool parse_title(parser *p, ff_step *step)
{
    if (p->tokens.kind != FF_TOKEN_STRING)
        return expected(p, "a title in quotes");
    g_autofree char *title = clean_string(p);
    step->title = ff_text_line(title);
    return advance(p);
}

static bool parse_label_pattern(parser *p, ff_term *term)
{
    g_autofree char *pattern = clean_string(p);
    g_autoptr(GError) fault = NULL;
    term->excludes = pattern[0] == '-';
    term->labels = g_regex_new(term->excludes ? pattern + 1 : pattern, 0, 0, &fault);
    if (term->labels)
        return advance(p);
    g_autofree char *why = ff_text_excerpt(ff_bytes_of(fault->message), 200);
    return ff_tokens_fail(&p->tokens, p->tokens.spelling.data, FF_ERROR_INPUT, p->error,
                          "%s" FF_ADVICE "write \\\\ before a character that stands for itself",
                          why);
}

static bool is_at_event(const parser *p)
{
    return p->tokens.kind == FF_TOKEN_STRING || p->tokens.kind == FF_TOKEN_NUMBER || is_at(p, "GC");
}

static bool parse_term(parser *p)
{
    GArray *terms = p->script->terms;
    if (!is_at_event(p) && !is_at(p, "user") && !is_at(p, "thread"))
        return expected(p, "a filter, such as user, thread, GC, \"NAME\" or a list");
    if (!within_limit(p, terms->len + 1, FF_MAX_SCRIPT_TERMS, "filters"))
        return false;
    g_array_set_size(terms, terms->len + 1);
    ff_term *term = &g_array_index(terms, ff_term, terms->len - 1);
    if (p->tokens.kind == FF_TOKEN_STRING)
        *term = (ff_term){FF_TERM_SPAN, .span = clean_string(p)};
    else if (p->tokens.kind == FF_TOKEN_NUMBER)
        *term = (ff_term){FF_TERM_THREAD, .thread = p->tokens.number};
    else if (!is_at(p, "GC"))
        term->kind = is_at(p, "user") ? FF_TERM_ALL_SPANS : FF_TERM_ALL_THREADS;
    if (!advance(p))
        return false;
    if (term->kind == FF_TERM_ALL_THREADS && p->tokens.kind == FF_TOKEN_STRING)
        return parse_label_pattern(p, term);
    return true;
}

/* ghc-events-analyze's help puts `any` before a bracket, and its parser does not. */
static bool open_lists(parser *p, size_t *depth)
{
    while (is_at(p, "any") || is_at(p, "[")) {
        if (is_at(p, "any") && !advance(p))
            return false;
        if (!is_at(p, "["))
            return expected(p, "[");
        ++*depth;
        if (!within_limit(p, *depth, FF_MAX_SCRIPT_NESTING, "lists within each other"))
            return false;
        if (!advance(p))
            return false;
    }
    return true;
}

static bool parse_filter(parser *p)
{
    for (size_t depth = 0;;) {
        if (!open_lists(p, &depth) || !parse_term(p))
            return false;
        for (; depth > 0 && is_at(p, "]"); depth--)
            if (!advance(p))
                return false;
        if (depth == 0)
            return true;
        if (!is_at(p, ","))
            return expected(p, "a comma or ]");
        if (!advance(p))
            return false;
    }
}

static bool parse_order(parser *p, ff_step *step)
{
    if (is_at(p, "name"))
        step->order = FF_BY_NAME;
    else if (is_at(p, "total"))
        step->order = FF_BY_TOTAL;
    else if (is_at(p, "start"))
        step->order = FF_BY_START;
    else
        return expected(p, "total, name or start");
    return advance(p);
}

/* An event, or `all` or `sum` and a filter. */
static bool parse_selection(parser *p, ff_step *step)
{
    if (is_at_event(p)) {
        step->kind = FF_STEP_ONE;
        return parse_term(p);
    }
    if (!is_at(p, "all") && !is_at(p, "sum"))
        return expected(p, "a command: section, all, sum, GC, \"NAME\" or a thread's id");
    step->kind = is_at(p, "all") ? FF_STEP_ALL : FF_STEP_SUM;
    return advance(p) && parse_filter(p);
}

static bool parse_step(parser *p, ff_step *step)
{
    if (is_at(p, "section"))
        return advance(p) && parse_title(p, step);
    step->first_term = p->script->terms->len;
    if (!parse_selection(p, step))
        return false;
    step->term_count = p->script->terms->len - step->first_term;
    if (step->kind == FF_STEP_ALL && is_at(p, "by"))
        return advance(p) && parse_order(p, step);
    if (step->kind != FF_STEP_ALL && is_at(p, "as"))
        return advance(p) && parse_title(p, step);
    return true;
}

static bool parse_steps(parser *p)
{
    GArray *steps = p->script->steps;
    if (!advance(p))
        return false;
    do {
        if (!within_limit(p, steps->len + 1, FF_MAX_SCRIPT_TERMS, "commands"))
            return false;
        g_array_set_size(steps, steps->len + 1);
        if (!parse_step(p, &g_array_index(steps, ff_step, steps->len - 1)))
            return false;
    } while (p->tokens.kind != FF_TOKEN_END);
    return true;
}

static void step_clear(void *data)
{
    g_free(((ff_step *)data)->title);
}

static void term_clear(void *data)
{
    ff_term *term = data;
    g_free(term->span);
    g_clear_pointer(&term->labels, g_regex_unref);
}

ff_script *ff_script_parse(const char *name, ff_bytes text, GError **error)
{
    if (text.length > FF_MAX_SCRIPT_BYTES) {
        ff_set_error(error, FF_ERROR_LIMIT,
                     "%s: the script is larger than 1 MiB, which is the limit" FF_ADVICE
                     "check the path",
                     name);
        return NULL;
    }
    g_autoptr(ff_script) script = g_new(ff_script, 1);
    *script = (ff_script){g_array_new(FALSE, TRUE, sizeof(ff_step)),
                          g_array_new(FALSE, TRUE, sizeof(ff_term))};
    g_array_set_clear_func(script->steps, step_clear);
    g_array_set_clear_func(script->terms, term_clear);
    parser p = {.script = script, .error = error};
    ff_tokens_init(&p.tokens, name, text);
    bool parsed = parse_steps(&p);
    ff_tokens_clear(&p.tokens);
    return parsed ? g_steal_pointer(&script) : NULL;
}

ff_script *ff_script_read(ff_input *input, GError **error)
{
    ff_bytes text = ff_input_peek(input, FF_MAX_SCRIPT_BYTES + 1);
    g_autoptr(ff_notices) notices = ff_notices_new();
    if (!ff_input_finish(input, NULL, notices, true, error))
        return NULL;
    return ff_script_parse(ff_input_path(input), text, error);
}

void ff_script_free(ff_script *script)
{
    if (!script)
        return;
    g_array_unref(script->steps);
    g_array_unref(script->terms);
    g_free(script);
}
