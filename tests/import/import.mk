import_hub_SEEDS := tests/import/fixtures
import_trace_SEEDS := tests/import/fixtures
