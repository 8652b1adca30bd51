import type { Keys } from '../model/generated/types.js';

/** A line of a description list. */
export interface Field {
  name: string;
  text: string;
}

type Optional = string | false | null | undefined;

/** The fields that have something to say. */
export function fields(all: Record<string, Optional>): Field[] {
  return Object.entries(all).flatMap(([name, text]) => (text ? { name, text } : []));
}

export function joined(parts: readonly Optional[], separator = ', '): string {
  return parts.filter(Boolean).join(separator);
}

export const words = (code: string): string => code.replaceAll('_', ' ');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A decimal with its thousands marked, and every digit kept. Any other text is left as it is. */
export function grouped(amount: string): string {
  const [, sign, whole, fraction = ''] = /^(-?)([1-9]\d{3,59})(\.\d+)?$/.exec(amount) ?? [];
  return whole ? sign + whole.replace(/\B(?=(?:\d{3})+$)/g, ',') + fraction : amount;
}

/** Only a fact with a unit is a number. Another, such as a counterparty's code, may merely look like one. */
export function filedValue(value: string | null, unit: string | null): string {
  if (value === null) return 'nil';
  return unit === null ? value : grouped(value);
}

/** `2026-05-11 09:30:00 UTC` */
export function clockTime(instant: string): string {
  return `${instant.slice(0, 10)} ${instant.slice(11, 19)} UTC`;
}

export function keysText(keys: Keys): string {
  let text = '';
  for (const name in keys) text += `${text && ', '}${name}=${keys[name]}`;
  return text;
}

/** The start of a long text, saying how much is left out. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most)}… [${grouped(String(text.length - most))} more characters in the bundle]`;
}
