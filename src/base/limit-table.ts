import { EvidenceError } from './errors.js';

export const MIB = 2 ** 20;
export const GIB = 2 ** 30;

export interface LimitTable<Limit> {
  most(limit: Limit): number;
  exceeded(limit: Limit, subject: string): EvidenceError;
  within(limit: Limit, amount: number, subject: string): void;
}

/** The checks of a table of limits. A refusal names its limit by `words`. */
export function limitTable<Limit extends string>(
  limits: Record<Limit, { most: number; words: string }>,
  message = (subject: string, words: string): string => `${subject} is over the limit of ${words}.`,
): LimitTable<Limit> {
  const exceeded = (limit: Limit, subject: string): EvidenceError =>
    new EvidenceError('LIMIT_EXCEEDED', message(subject, limits[limit].words));
  return {
    most: (limit) => limits[limit].most,
    exceeded,
    within(limit, amount, subject) {
      if (amount > limits[limit].most) throw exceeded(limit, subject);
    },
  };
}
