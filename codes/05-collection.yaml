title: Collecting evidence
note: See [request-and-mapping.md](request-and-mapping.md).
codes:
  EVIDENCE_NOT_SUPPLIED:
    type: gap
    severity: high
    principles: []
    quotable: true
    meaning: A kind of evidence in `required_evidence` was not named
    remedy: Name it in the request
  EVIDENCE_NOT_FOUND:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A path of the request stands for no file
    remedy: Correct the path
  EVIDENCE_UNREADABLE:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A file cannot be read or is too large
    remedy: Correct it, and add it with a supplement
  SOURCE_UNAVAILABLE:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A server or bucket did not answer
    remedy: Collect again with a supplement
  EVIDENCE_LEFT_BEHIND:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A supplement started from an older version, and lacks a file or a statement that a later one added
    remedy: Give it again in a further supplement
