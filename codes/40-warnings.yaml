title: Warnings of `package` and `extract`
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
  ORIGINAL_SIGNER_UNCONFIRMED:
    type: warning
    severity: medium
    meaning: An extract was cut from a bundle that another key sealed, and no trusted key was given
    remedy: Give the bank's public keys with `--trust`
  ORIGINAL_SUPERSEDED:
    type: warning
    severity: medium
    meaning: An extract was cut from a version that is not the current one
    remedy: Check that it is the version that was asked about
  ORIGINAL_LIST_WITHHELD:
    type: warning
    severity: low
    meaning: An extract lacks its original's manifest, since a file's name there would give away another cell
    remedy: None is needed
