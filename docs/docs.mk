manualdir = $(docdir)/docs
gallerydir = $(manualdir)/gallery
dist_doc_DATA = LICENSE README.md
dist_manual_DATA = \
	docs/architecture.md \
	docs/ci.md \
	docs/commands.md \
	docs/eventlogs.md \
	docs/formats.md \
	docs/gallery.md \
	docs/json.md \
	docs/library.md \
	docs/other-languages.md \
	docs/other-tools.md \
	docs/pictures.md \
	docs/recording.md \
	docs/speed.md \
	docs/walkthrough.md
dist_gallery_DATA = \
	docs/gallery/callers.png \
	docs/gallery/diff.png \
	docs/gallery/flame.png \
	docs/gallery/highlight.png \
	docs/gallery/icicle-dark.png \
	docs/gallery/timeline.png

# The pictures are drawn by the very commands that the gallery's page shows.
.PHONY: gallery
gallery: flamefold$(EXEEXT)
	rm -rf gallery.part && mkdir gallery.part && ln -s $(abs_srcdir)/samples gallery.part/
	cd gallery.part && grep '^flamefold ' $(abs_srcdir)/docs/gallery.md | \
	  PATH="$(abs_builddir):$$PATH" sh -e >/dev/null
	cp gallery.part/*.png $(srcdir)/docs/gallery/ && rm -r gallery.part
