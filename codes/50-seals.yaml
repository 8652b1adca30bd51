title: Seals
note: See [bundle-format.md](bundle-format.md).
codes:
  FILE_CHANGED:
    type: problem
    severity: high
    meaning: A file is not what was sealed, or its ZIP entry is damaged
    remedy: Fetch the bundle from the archive again
  FILE_MISSING:
    type: problem
    severity: high
    meaning: A listed file, a part of the seal or a required timestamp is absent
    remedy: Fetch the bundle from the archive again
  FILE_ADDED:
    type: problem
    severity: high
    meaning: No manifest lists the file
    remedy: Fetch the bundle from the archive again
  FILE_DOUBLED:
    type: problem
    severity: high
    meaning: The ZIP has a name twice
    remedy: Fetch the bundle from the archive again
  ENTRY_UNSAFE:
    type: problem
    severity: high
    meaning: An entry leaves its folder, is a link or has two names
    remedy: Do not unpack it; fetch it again
  ZIP_DAMAGED:
    type: problem
    severity: high
    meaning: The ZIP is cut short or its directory is unreadable
    remedy: Fetch it again
  SIGNATURE_INVALID:
    type: problem
    severity: high
    meaning: The tag manifest, the signature or the key was changed
    remedy: Fetch it again
  SIGNER_UNTRUSTED:
    type: problem
    severity: high
    meaning: The key is not among the trusted ones
    remedy: Ask the bank for all its keys, retired ones too
  ORIGINAL_SEAL_INVALID:
    type: problem
    severity: high
    meaning: The seal that an extract carries is not that of the bundle it names
    remedy: Ask the bank for another extract
  EXTRACT_NOT_COMPARED:
    type: problem
    severity: high
    meaning: The bundle given with `--against` is not the extract's original, or does not verify
    remedy: Give the bundle that the extract names
  EXTRACT_DIFFERS:
    type: problem
    severity: high
    meaning: An extract states something that its original does not
    remedy: Rely on the original, and find out who sealed the extract
  TIMESTAMP_INVALID:
    type: problem
    severity: high
    meaning: The timestamp is malformed, forged or of another bundle
    remedy: Fetch it again
  TIMESTAMP_UNTRUSTED:
    type: problem
    severity: high
    meaning: Its certificate leads to no trusted root as of its time
    remedy: Trust the root in use then, or do not rely on the time
