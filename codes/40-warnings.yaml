title: Warnings of `package`
note: They are in the result and the receipt, not in the bundle, and `--strict` ignores them. See [The same filing twice](your-pipeline.md#the-same-filing-twice).
codes:
  EVIDENCE_NOT_CARRIED_OVER:
    type: warning
    severity: medium
    meaning: An earlier version holds the same filing, and the request does not name it
    remedy: Package again with `supplements`
  SUBMITTED_AT_NOT_USED:
    type: warning
    severity: medium
    meaning: The request gives another time, but the filing's bytes are archived already, so their earlier time stands
    remedy: In a supplement, leave the time out. To go back to earlier figures, write and send a new file
  BUNDLE_NOT_CURRENT:
    type: warning
    severity: medium
    meaning: Another version is the current one
    remedy: Name this one with `@VERSION`
