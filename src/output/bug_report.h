/* A result as Markdown to paste into an issue. */
#ifndef FF_OUTPUT_BUG_REPORT_H
#define FF_OUTPUT_BUG_REPORT_H

#include "output/writing.h"

/* The findings, the pictures, the table, the cause's source and the command. */
bool ff_write_bug_report(const ff_writing *writing, GError **error);

#endif
