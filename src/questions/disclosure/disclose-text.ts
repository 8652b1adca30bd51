import type { AnswerReader } from '../../format/answer-reader.js';
import type { CellAnswer } from '../../format/generated/types.js';
import { Screen } from './screen.js';
import { columnsOf, type FactIdentity, storedFacts, valuesAmong } from './unrelated.js';

/** What a person wrote about a whole filing, or `WITHHELD` if it quotes the value or column of a cell that is not shown. */
export async function discloseText(
  answers: AnswerReader,
  text: string,
  asked: readonly CellAnswer[],
  related: readonly FactIdentity[],
): Promise<string> {
  const shown = await storedFacts(answers, [...asked.map(({ xbrl_fact }) => xbrl_fact), ...related]);
  const columns = await columnsOf(answers, asked, shown);
  const amounts = new Set<string>();
  new Screen({ ...columns, isValue: (amount) => !amounts.add(amount) }).prose(text);
  return new Screen({ ...columns, isValue: await valuesAmong(answers, amounts, shown) }).prose(text);
}
