# What OpenMetadata and Trino call the warehouse that the lineage events name. Give it with --config.
catalog:
  services:
    postgres://warehouse:5432: warehouse
  trino_catalogs:
    postgres://warehouse:5432: corep
