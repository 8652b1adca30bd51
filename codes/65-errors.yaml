title: Errors
codes:
  CELL_NOT_FILED:
    type: error
    meaning: No fact fits the question
    remedy: See the candidates, or `facts`
  NOT_RECOMPUTABLE:
    type: error
    meaning: The figure cannot be recomputed, so no rows can be listed
    remedy: Supply the export or the annex that the message names
  BUNDLE_ALTERED:
    type: error
    meaning: A member that the answer needs is not as it was sealed
    remedy: Run `verify`, and fetch the bundle again
  BUNDLE_UNTRUSTED:
    type: error
    meaning: "`download`: it is intact, but its signer or timestamp is not among those trusted"
    remedy: Run `verify`, and ask the bank for all its keys and roots
  ARCHIVE_DAMAGED:
    type: error
    meaning: A stored version cannot be read, or was replaced
    remedy: Run `audit`, and [mend the archive](archive.md#mending-an-archive)
  USAGE:
    type: error
    meaning: An argument or option is missing or wrong
    remedy: See `--help`
  SETTING_INVALID:
    type: error
    meaning: A setting, or a file that it names, is unreadable or not allowed
    remedy: Correct the place named
  KEY_INVALID:
    type: error
    meaning: A signing key, trusted key or root is not what its setting needs
    remedy: See [settings.md](settings.md)
  REQUEST_INVALID:
    type: error
    meaning: The request cannot be read, or contradicts the filing or the archive
    remedy: Correct the place named
  FILING_UNREADABLE:
    type: error
    meaning: The filing is absent or cannot be read safely
    remedy: Supply the file exactly as it was sent
  FILING_UNIDENTIFIED:
    type: error
    meaning: It names no entity, module or date, several, or no real date
    remedy: State them in the request, or as flags of `init`
  INPUT_UNREADABLE:
    type: error
    meaning: Another file cannot be read. In packaging this is a gap instead.
    remedy: Correct the place named
  LIMIT_EXCEEDED:
    type: error
    meaning: An input or an answer is past a [limit](limits.md)
    remedy: Check the file, ask for less, or export as CSV
  QUERY_AMBIGUOUS:
    type: error
    meaning: Several facts, tables, columns or bundles fit
    remedy: Ask for one of the candidates
  SUBMISSION_ID_REUSED:
    type: error
    meaning: The id is archived with other files
    remedy: Use a new id
  BUNDLE_NOT_FOUND:
    type: error
    meaning: No bundle fits, or over HTTP none within the caller's grants
    remedy: See `list`
  BUNDLE_UNREADABLE:
    type: error
    meaning: The file is no bundle
    remedy: Check the path
  FORMAT_TOO_NEW:
    type: error
    meaning: The bag is of a later format or kind, or holds evidence that a supplement could not carry over
    remedy: Upgrade
  SOURCE_UNAVAILABLE:
    type: error
    meaning: The request, the filing or the sign-in provider cannot be reached
    remedy: Try again
  STORAGE_UNAVAILABLE:
    type: error
    meaning: The archive or the temporary folder cannot be used
    remedy: Try again; run `doctor`
  SIGNING_UNAVAILABLE:
    type: error
    meaning: The key's service did not sign
    remedy: Try again; run `doctor`
  TIMESTAMP_UNAVAILABLE:
    type: error
    meaning: The authority gave no genuine timestamp
    remedy: Try again; run `doctor`
  INTERNAL:
    type: error
    meaning: A fault in this software
    remedy: Report it with the message
