#include "cli/console.h"

#include "base/text.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define USUAL_COLUMNS 80
#define BAR_CELLS 20
#define PATIENCE_US G_USEC_PER_SEC
#define REDRAW_US (G_USEC_PER_SEC / 10)

static struct {
    bool quiet;
    bool progress_shown;
    gint64 next_progress; /* monotonic time */
    GHashTable *warnings; /* that have been said, or NULL */
} console;

/* 0 if the stream is no terminal. */
static int columns_of(int descriptor)
{
    struct winsize size;
    if (!isatty(descriptor))
        return 0;
    return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

static bool takes_escapes(int descriptor)
{
    return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void ff_console_settle(void)
{
    if (console.progress_shown)
        (void)fputs("\r\033[K", stderr);
    console.progress_shown = false;
}

void ff_console_say(ff_say_kind kind, const char *text)
{
    if (kind == FF_SAY_WARNING && console.quiet)
        return;
    ff_console_settle();
    g_autofree char *line = ff_text_line(text);
    if (kind == FF_SAY_WROTE)
        printf("%s\n", line);
    else
        (void)fprintf(stderr, "flamefold: %s\n", line);
}

/* A negative `share` is unknown, and draws no bar. */
static void show_progress(double share, const char *figure, const char *name)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (int cell = 0; share >= 0 && cell < BAR_CELLS; cell++)
        g_string_append(line, cell < share * BAR_CELLS ? "█" : "░");
    g_string_append_printf(line, " %s %s", figure, name);
    /* A line that wrapped could not be erased, and a character may take two cells. */
    size_t room = (size_t)MAX(columns_of(STDERR_FILENO) - 1, 2);
    g_autofree char *fitted = ff_text_excerpt(ff_bytes_of(line->str), room);
    g_autofree char *narrow = ff_text_excerpt(ff_bytes_of(line->str), MAX(room / 2, 1));
    (void)fprintf(stderr, "\r%s\033[K", ff_text_columns(fitted) <= room ? fitted : narrow);
    console.progress_shown = true;
}

static void on_reading(const char *name, uint64_t bytes_read, uint64_t size)
{
    gint64 now = g_get_monotonic_time();
    if (now < console.next_progress)
        return;
    console.next_progress = now + REDRAW_US;
    show_progress(size ? (double)bytes_read / (double)size : -1,
                  ff_show_bytes((double)bytes_read).text, name);
}

void ff_console_count(size_t done, size_t count, const char *name)
{
    if (console.quiet)
        return;
    g_autofree char *figure = g_strdup_printf("[%zu/%zu]", done, count);
    g_autofree char *line = ff_text_line(name);
    if (takes_escapes(STDERR_FILENO))
        show_progress((double)done / (double)count, figure, line);
    else
        (void)fprintf(stderr, "%s %s\n", figure, line);
}

static bool has_warned(const char *text)
{
    return console.warnings && g_hash_table_contains(console.warnings, text);
}

static bool outputs_meet(void)
{
    struct stat out;
    struct stat err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
           out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

ff_terminal ff_console_terminal(void)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return (ff_terminal){.columns = columns_of(STDOUT_FILENO),
                         .colour = takes_escapes(STDOUT_FILENO) && !(no_colour && no_colour[0]),
                         .has_shown = outputs_meet() ? has_warned : NULL};
}

static void on_warning(const char *text)
{
    if (console.quiet)
        return;
    if (!console.warnings)
        console.warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(console.warnings, g_strdup(text));
    ff_console_say(FF_SAY_WARNING, text);
}

ff_listener ff_console_listener(bool quiet)
{
    console.quiet = quiet;
    console.next_progress = g_get_monotonic_time() + PATIENCE_US;
    return (ff_listener){
        .warning = on_warning,
        .reading = !quiet && takes_escapes(STDERR_FILENO) ? on_reading : NULL,
    };
}
