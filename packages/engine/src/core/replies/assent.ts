import type { PhraseIndex } from '../text/phrases.ts';
import { LONGEST_FORM, mentions, opening, saysOnly, wordsOf } from './forms.ts';
import { asksBack } from './question-back.ts';

/** Whether a reply gives the go-ahead, with no hedge. "keep" and "default" accept an option but permit no action. */
export function assents(phrases: PhraseIndex, text: string): boolean {
  if (text.length > LONGEST_FORM || text.includes('?') || asksBack(phrases, text)) return false;
  const words = wordsOf(text);
  const agreeing = mentions(phrases, words, 'reply-yes', 'reply-ok');
  // The "no" of "no problem" hedges nothing.
  const hedges = mentions(phrases, words, 'reply-hedge', 'reply-not', 'reply-no', 'reply-if', 'reply-unsure');
  if (hedges.some((hedge) => !agreeing.some(({ start, end }) => start <= hedge.start && hedge.end <= end))) return false;
  // "Confirm" and "go" also open orders, so most words count only as a clause of their own.
  const [clause = ''] = text.trim().split(/[,;.!\n，。、！—]| - /, 1);
  return [words, wordsOf(clause)].some((one) => saysOnly(phrases, one, 'reply-yes', 'reply-ok')) || opening(phrases, words, 'reply-go') !== undefined;
}
