import { grouped, joined, keysText, type OptionalText } from '../base/wording.js';
import type { Status } from './statuses.js';

/** A line of a description list. */
export interface Field {
  name: string;
  text: string;
  status?: Status;
}

/** The fields that have something to say. */
export function fields(all: Record<string, OptionalText>): Field[] {
  return Object.entries(all).flatMap(([name, text]) => (text ? { name, text } : []));
}

/** `C 28.00 c0040 · qINC=CP0001` */
export function cellWithKeys(cell: string, keys: Record<string, string>): string {
  return joined([cell, keysText(keys)], ' · ');
}

/** `2026-05-11 09:30:00 UTC` */
export function clockTime(instant: string): string {
  return `${instant.slice(0, 10)} ${instant.slice(11, 19)} UTC`;
}

/** The start of a long text, saying how much is left out. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most)}… [${grouped(text.length - most)} more characters in the bundle]`;
}

const DIRECTION_CONTROL = /[\u202a-\u202e\u2066-\u2069]/g;

/** Spells out the characters that reorder the text after them, such as an override that shows 1250 as 0521. */
export function inStoredOrder(text: string): string {
  return text.replace(DIRECTION_CONTROL, (control) => `[U+${control.charCodeAt(0).toString(16).toUpperCase()}]`);
}
