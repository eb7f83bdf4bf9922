# The pages' own files are built into the program as strings. The scripts are joined, main.js last.
page_scripts = \
	src/html/page/data.js \
	src/html/page/figures.js \
	src/html/page/tree.js \
	src/html/page/state.js \
	src/html/page/chart.js \
	src/html/page/panels.js \
	src/html/page/main.js
page_others = \
	src/html/page/common.css \
	src/html/page/explorer.css \
	src/html/page/explorer.html \
	src/html/page/index.css

src/html/page_files.c: $(page_scripts) $(page_others) src/html/page.mk
	$(AM_V_GEN)$(MKDIR_P) src/html && (cd $(srcdir) && \
	  embed() { echo "const char ff_html_$$1[] = {"; shift; \
	    cat "$$@" | od -An -v -to1 | sed "s/[0-7][0-7]*/'\\\\&',/g"; echo '0};'; } && \
	  echo '#include "html/markup.h"' && \
	  embed explorer_js $(page_scripts) && \
	  for file in $(page_others); do embed "$$(basename $$file | tr . _)" $$file; done \
	) >$@.part && mv $@.part $@

nodist_libcore_la_SOURCES += src/html/page_files.c
CLEANFILES += src/html/page_files.c
EXTRA_DIST += $(page_scripts) $(page_others)
