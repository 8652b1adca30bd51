/** The AWS SDK waits for ever unless it is told otherwise. A reply may pause for `silentSeconds`. */
export function awsTimeouts(silentSeconds = 30) {
  return { connectionTimeout: 10_000, socketTimeout: silentSeconds * 1000 };
}
