libcore_la_SOURCES += \
	src/base/error.c src/base/error.h \
	src/base/index.c src/base/index.h \
	src/base/input.c src/base/input.h \
	src/base/json.c src/base/json.h \
	src/base/limit.h \
	src/base/memory.c src/base/memory.h \
	src/base/names.c src/base/names.h \
	src/base/notices.c src/base/notices.h \
	src/base/output.c src/base/output.h \
	src/base/source.c src/base/source.h \
	src/base/span.h \
	src/base/text.c src/base/text.h \
	src/base/units.c src/base/units.h \
	src/profile/change.c src/profile/change.h \
	src/profile/frames.c src/profile/frames.h \
	src/profile/groups.c src/profile/groups.h \
	src/profile/pattern.c src/profile/pattern.h \
	src/profile/profile.c src/profile/profile.h \
	src/profile/run.c src/profile/run.h \
	src/profile/summary.c src/profile/summary.h \
	src/import/decimal.c src/import/decimal.h \
	src/import/folded.c \
	src/import/folded_stack.c src/import/folded_stack.h \
	src/import/format.h \
	src/import/ghc.c src/import/ghc.h \
	src/import/ghc_estimate.c src/import/ghc_estimate.h \
	src/import/ghc_flat.c src/import/ghc_flat.h \
	src/import/ghc_header.c src/import/ghc_header.h \
	src/import/ghc_json.c \
	src/import/ghc_json_mend.c src/import/ghc_json_mend.h \
	src/import/ghc_json_tree.c src/import/ghc_json_tree.h \
	src/import/ghc_row.c src/import/ghc_row.h \
	src/import/ghc_text.c \
	src/import/ghc_tree.c src/import/ghc_tree.h \
	src/import/import.c src/import/import.h \
	src/transform/combine.c src/transform/combine.h \
	src/transform/copier.c src/transform/copier.h \
	src/transform/filter.c src/transform/filter.h \
	src/transform/reshape.c src/transform/reshape.h \
	src/transform/view.c src/transform/view.h \
	src/report/batch.c src/report/batch.h \
	src/report/batch_summary.c \
	src/report/callers.c src/report/callers.h \
	src/report/csv.c \
	src/report/diff.c src/report/diff.h \
	src/report/folded.c src/report/folded.h \
	src/report/info.c src/report/info.h \
	src/report/markdown.c \
	src/report/report.c src/report/report.h \
	src/report/rows.c src/report/rows.h \
	src/report/text.c \
	src/report/top.c src/report/top.h \
	src/scene/colour.c src/scene/colour.h \
	src/scene/scene.c src/scene/scene.h \
	src/layout/boxes.c src/layout/boxes.h \
	src/layout/chart.c src/layout/chart.h \
	src/layout/colouring.c src/layout/colouring.h \
	src/layout/describe.c src/layout/describe.h \
	src/layout/diff.c src/layout/diff.h \
	src/layout/flame.c src/layout/flame.h \
	src/layout/height.c \
	src/layout/highlight.c src/layout/highlight.h \
	src/layout/label.c src/layout/label.h \
	src/layout/page.c src/layout/page.h \
	src/layout/palette.c src/layout/palette.h \
	src/layout/shading.c src/layout/shading.h \
	src/layout/style.c src/layout/style.h \
	src/render/painter.c src/render/painter.h \
	src/render/pdf.c \
	src/render/png.c \
	src/render/render.h \
	src/render/svg.c \
	src/render/typesetter.c \
	src/html/explorer.c src/html/explorer.h \
	src/html/index.c src/html/index.h \
	src/html/markup.c src/html/markup.h \
	src/html/packer.c src/html/packer.h \
	src/html/series.c src/html/series.h \
	src/job/batch.c \
	src/job/batch_find.c src/job/batch_find.h \
	src/job/batch_item.c src/job/batch_item.h \
	src/job/diff.c \
	src/job/info.c \
	src/job/job.c src/job/job.h \
	src/job/kinds.c src/job/kinds.h \
	src/job/load.c src/job/load.h \
	src/job/options.c \
	src/job/present.c src/job/present.h \
	src/job/query.c \
	src/job/render.c \
	src/job/settings.c src/job/settings.h \
	src/job/targets.c src/job/targets.h

flamefold_SOURCES = \
	src/cli/aliases.c src/cli/aliases.h \
	src/cli/arguments.c src/cli/arguments.h \
	src/cli/commands.c src/cli/commands.h \
	src/cli/console.c src/cli/console.h \
	src/cli/endings.c src/cli/endings.h \
	src/cli/help.c src/cli/help.h \
	src/cli/main.c

libapi_la_SOURCES = \
	src/api/api.c src/api/api.h \
	src/api/draw.c \
	src/api/profile.c \
	src/api/walk.c
