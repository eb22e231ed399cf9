// The search index is filled beside the write, on another core. This waits for it.
CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()
