import { tokenize } from '../text/tokens.ts';

/** A long value is known by its start, which is all that a tight summary has room for. */
const RECOGNISED_BY = 16;

/** The words that a message holds if it shows a value. */
export const markOf = (value: string): string => tokenize(value.trim().slice(0, RECOGNISED_BY)).join(' ');
