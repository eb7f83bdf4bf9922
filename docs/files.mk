dist_manual_DATA = \
	docs/architecture.md \
	docs/ci.md \
	docs/commands.md \
	docs/comparing.md \
	docs/formats.md \
	docs/gallery.md \
	docs/json.md \
	docs/leaks.md \
	docs/library.md \
	docs/other-tools.md \
	docs/pictures.md \
	docs/publishing.md \
	docs/recording.md \
	docs/speed.md \
	docs/stalls.md \
	docs/walkthrough.md
dist_gallery_DATA = \
	docs/gallery/callers.png \
	docs/gallery/diff.png \
	docs/gallery/figure.png \
	docs/gallery/flame-chart.png \
	docs/gallery/flame.png \
	docs/gallery/heap-fixed.png \
	docs/gallery/heap.png \
	docs/gallery/highlight.png \
	docs/gallery/icicle-dark.png \
	docs/gallery/latency.png \
	docs/gallery/repeats.png \
	docs/gallery/side-by-side.png \
	docs/gallery/timeline.png \
	docs/gallery/trend.png
