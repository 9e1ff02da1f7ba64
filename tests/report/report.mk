# The checks of the report's page. Their tools are installed under build/, away from the sources.

PAGE_TOOLS := build/page-tools

$(PAGE_TOOLS)/node_modules/.package-lock.json: tests/report/package.json tests/report/package-lock.json
	@.ci/deps test
	@mkdir -p $(PAGE_TOOLS)
	cp $^ $(PAGE_TOOLS)
	cd $(PAGE_TOOLS) && npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier

.PHONY: page-tools lint-page
page-tools: $(PAGE_TOOLS)/node_modules/.package-lock.json

lint-page: page-tools
	NODE_PATH=$(PAGE_TOOLS)/node_modules $(PAGE_TOOLS)/node_modules/.bin/eslint --max-warnings 0 \
		--config tests/report/eslint.config.cjs plots tests/report
	$(PAGE_TOOLS)/node_modules/.bin/tsc --project tests/report/tsconfig.json

ifneq ($(origin FILES),command line)
lint: lint-page
endif
