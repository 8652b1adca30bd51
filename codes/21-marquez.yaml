title: Marquez
note: See [lineage.md](lineage.md#marquez).
codes:
  SERVER_READ_IN_PART:
    type: gap
    severity: high
    principles: [2]
    quotable: true
    meaning: Marquez held too many events to be read whole, so a write to a table may be missing from the trace
    remedy: Name the pipeline's events under `lineage.events` in a supplement
