import_hub_SEEDS := tests/import/fixtures
import_trace_SEEDS := tests/import/fixtures

# For gzipped traces. GLib brings it with it.
PACKAGES += zlib
