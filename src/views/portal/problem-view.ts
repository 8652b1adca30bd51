const TITLES: Record<string, string> = {
  ACCESS_DENIED: 'No access',
  ARCHIVE_DAMAGED: 'The archive is damaged',
  BUNDLE_ALTERED: 'This bundle is not as it was sealed',
  BUNDLE_NOT_FOUND: 'No such bundle',
  CELL_NOT_FILED: 'No such cell',
  LIMIT_EXCEEDED: 'Too much at once',
  QUERY_AMBIGUOUS: 'Which one?',
  ROUTE_NOT_FOUND: 'No such page',
};

export const problemTitle = (code: string): string => TITLES[code] ?? 'That did not work';

const TELL_OWNER = 'Tell the archive’s owner.';

/** For those whose own message is written for the command line. */
const EXPLANATIONS: Record<string, string> = {
  ARCHIVE_DAMAGED: `A version of this filing cannot be read, so no answer is given. ${TELL_OWNER}`,
  BUNDLE_ALTERED: `A file in it does not match the seal, so no answer is given. ${TELL_OWNER}`,
  BUNDLE_UNREADABLE: `A file in this bundle cannot be read. ${TELL_OWNER}`,
  FORMAT_TOO_NEW: `A newer release sealed this bundle, and this server cannot read it. ${TELL_OWNER}`,
};

const NAMES_COMMAND = /--\w|`\w+`/;

/** A message in words for a person at a browser. What is for the engineer is set apart as `detail`. */
export function problemWords(code: string, message: string): { message: string; detail: string | null } {
  const explanation = EXPLANATIONS[code];
  if (explanation) return { message: explanation, detail: message };
  const sentences = message.replaceAll(/ --where (?=\w+=)/g, ' ').split(/(?<=\.) (?=[A-Z])/);
  const plain = sentences.filter((sentence) => !NAMES_COMMAND.test(sentence)).join(' ');
  return plain ? { message: plain, detail: null } : { message, detail: null };
}
