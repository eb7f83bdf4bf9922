manualdir = $(docdir)/docs
gallerydir = $(manualdir)/gallery
dist_doc_DATA = CHANGELOG LICENSE README.md
include docs/files.mk

# The pictures are drawn by the very commands that the gallery's page shows.
.PHONY: gallery
gallery: flamefold$(EXEEXT)
	rm -rf gallery.part && mkdir gallery.part && ln -s $(abs_srcdir)/samples gallery.part/
	cd gallery.part && grep '^flamefold ' $(abs_srcdir)/docs/gallery.md | \
	  PATH="$(abs_builddir):$$PATH" sh -e >/dev/null
	cp gallery.part/*.png $(srcdir)/docs/gallery/ && rm -r gallery.part
