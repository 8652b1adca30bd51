import { expect, it } from 'vitest';
import { plainText } from '../../../../src/evidence/catalog/plain-text.js';

it.each([
  ['Gr&ouml;&szlig;e &ge; 5&nbsp;&euro;', 'Größe ≥ 5 €'],
  ['&#39;a&#x27; &amp;lt; &amp;nbsp;', "'a' &lt; &nbsp;"],
  ['P&L; R&D ?a=1&copy=2 &unknown;', 'P&L; R&D ?a=1&copy=2 &unknown;'],
])('reads the character references of %s once', (description, text) => {
  expect(plainText(description)).toBe(text);
});
