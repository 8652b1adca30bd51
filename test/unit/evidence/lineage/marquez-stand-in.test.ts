import { afterAll, describe, expect, it } from 'vitest';
import {
  jsonLines,
  RECORDING,
  repliesOf,
  SAMPLE_EVENTS,
  SAMPLE_QUESTIONS,
  whatIsRead,
} from '../../../interop/servers/marquez-sample.js';
import { startMarquezStandIn } from '../../../interop/servers/marquez-stand-in.js';

const standIn = await startMarquezStandIn(SAMPLE_EVENTS);
afterAll(standIn.stop);
const given = await repliesOf(standIn.url);
const recorded = jsonLines(RECORDING);

describe('the stand-in for Marquez answers as Marquez 0.50.0 was recorded to', () => {
  it.each(SAMPLE_QUESTIONS.map((question, at) => ({ question, at })))('for question $at', ({ question, at }) => {
    expect(recorded[at].question).toBe(question);
    expect(whatIsRead(given[at])).toEqual(whatIsRead(recorded[at]));
  });
});
