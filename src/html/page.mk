# The pages' own files are built into the program as strings. The scripts are joined, main.js last.
html_scripts = \
	src/html/page/data.js \
	src/html/page/figures.js \
	src/html/page/diff.js \
	src/html/page/tree.js \
	src/html/page/callees.js \
	src/html/page/callers.js \
	src/html/page/lanes.js \
	src/html/page/spans.js \
	src/html/page/libraries.js \
	src/html/page/stack.js \
	src/html/page/layout.js \
	src/html/page/search.js \
	src/html/page/state.js \
	src/html/page/view.js \
	src/html/page/time.js \
	src/html/page/command.js \
	src/html/page/label.js \
	src/html/page/look.js \
	src/html/page/describe.js \
	src/html/page/paint.js \
	src/html/page/chart.js \
	src/html/page/ruler.js \
	src/html/page/picture.js \
	src/html/page/elements.js \
	src/html/page/panels.js \
	src/html/page/table.js \
	src/html/page/explorer.js \
	src/html/page/gestures.js \
	src/html/page/main.js
html_others = \
	src/html/page/common.css \
	src/html/page/elements.js \
	src/html/page/explorer.css \
	src/html/page/explorer.html \
	src/html/page/figure.css \
	src/html/page/figure.js \
	src/html/page/index.css \
	src/html/page/index.js
# So are the files that `record` gives to profilers.
record_hooks = \
	src/record/hooks/events.jfc \
	src/record/hooks/signals.cjs \
	src/record/hooks/sitecustomize.py

src/html/embedded.c: $(html_scripts) $(html_others) $(record_hooks) src/html/page.mk
	$(AM_V_GEN)$(MKDIR_P) src/html && (cd $(srcdir) && \
	  embed() { echo "const char ff_$$1[] = {"; shift; \
	    cat "$$@" | od -An -v -to1 | sed "s/[0-7][0-7]*/'\\\\&',/g"; echo '0};'; } && \
	  echo '#include "html/markup.h"' && \
	  embed html_explorer_js $(html_scripts) && \
	  for file in $(html_others); do embed "html_$$(basename $$file | tr . _)" $$file; done && \
	  for file in $(record_hooks); do embed "hook_$$(basename $$file | tr . _)" $$file; done \
	) >$@.part && mv $@.part $@

nodist_libcore_la_SOURCES += src/html/embedded.c
CLEANFILES += src/html/embedded.c
EXTRA_DIST += $(html_scripts) $(html_others) $(record_hooks)
