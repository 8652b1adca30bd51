title: Archive and audit
note: See [archive.md](archive.md).
codes:
  VERSION_MISSING:
    type: problem
    severity: high
    meaning: The numbers have a hole, or a checkpoint saw a version that is gone
    remedy: Find out who removed it, and mend the archive
  SERIES_MISSING:
    type: problem
    severity: high
    meaning: A checkpoint saw a series that is gone
    remedy: Find out who removed it, and mend the archive
  VERSION_REPLACED:
    type: problem
    severity: high
    meaning: The next version or a checkpoint names another id, the key was written twice, or it holds another key's bundle
    remedy: Find out who wrote it, and mend the archive
  VERSION_HIDDEN:
    type: problem
    severity: high
    meaning: The key has a delete marker
    remedy: Deny `s3:DeleteObject`, and remove the marker
  VERSION_UNREADABLE:
    type: problem
    severity: high
    meaning: What is stored under the key is no bundle
    remedy: Find out who wrote it, and mend the archive
  VERSION_TOO_NEW:
    type: problem
    severity: high
    meaning: It is of a format or kind that this release does not know, so it was not verified
    remedy: Upgrade, and audit again
  VERSION_BACKDATED:
    type: problem
    severity: high
    meaning: Its sealing time is over 6 hours from its timestamp, or over 6 hours before a checkpoint that did not see it
    remedy: Do not rely on its dates; check the clock and the key's use
  FILING_NOT_ARCHIVED:
    type: problem
    severity: high
    meaning: A filing was due and has no intact, trusted bundle
    remedy: Package it, or correct the calendar
  CHECKPOINT_INVALID:
    type: problem
    severity: high
    meaning: A checkpoint from outside does not verify
    remedy: Use another copy, or trust its key
  CHECKPOINT_NOT_WRITTEN:
    type: problem
    severity: high
    meaning: The entity's last checkpoint is damaged or too new, or it has none and no bundle that can be read
    remedy: Run an audit, then mend the archive or upgrade
  ARCHIVE_EMPTY:
    type: problem
    severity: high
    meaning: There is nothing to audit or to checkpoint
    remedy: Check the archive's address
