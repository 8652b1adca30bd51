title: The HTTP API
note: See [portal.md](portal.md).
codes:
  NOT_SIGNED_IN:
    type: refusal
    http: 401
    meaning: No token, and no session that is still good
    remedy: Sign in, or send a token
  TOKEN_INVALID:
    type: refusal
    http: 401
    meaning: The token is expired, wrongly signed, or of another issuer or audience
    remedy: Get a new one; the log gives the reason
  SIGN_IN_FAILED:
    type: refusal
    http: 401
    meaning: The provider refused, or the attempt is over ten minutes old or another browser's
    remedy: Try again; the log gives the provider's reason
  ACCESS_DENIED:
    type: refusal
    http: 403
    meaning: No grant is in force, or a form came from another site
    remedy: Ask for a grant, then sign in again
  LINK_INVALID:
    type: refusal
    http: 403
    meaning: A download link has expired or was changed
    remedy: Ask for another
  HOST_REFUSED:
    type: refusal
    http: 403
    meaning: "`serve` was reached under a name that is not its own"
    remedy: Use the printed address, or set `public_url`
  ROUTE_NOT_FOUND:
    type: refusal
    http: 404
    meaning: No such path or method
    remedy: See the OpenAPI document
