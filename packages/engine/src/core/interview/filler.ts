import { tokenize } from '../text/tokens.ts';
import type { Answer } from './interview.ts';

/** The longest run of answers in which the user only accepted the default. */
export function defaultsInRow(answers: readonly Answer[]): number {
  let run = 0;
  return answers.reduce((longest, { source }) => Math.max(longest, (run = source === 'default' ? run + 1 : 0)), 0);
}

/** The most answers that the user typed with the same words. */
export function sameWords(answers: readonly Answer[]): number {
  const typed = answers.flatMap(({ source, provisional, value }) => (source === 'user' && provisional ? tokenize(String(value)).join(' ') || [] : []));
  return Math.max(0, ...typed.map((words) => typed.filter((other) => other === words).length));
}
