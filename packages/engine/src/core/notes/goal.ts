import type { PhraseIndex } from '../text/phrases.ts';
import { outlineOf } from './section.ts';
import { isBlank, isPhrase } from './terms.ts';

export const NOTES_FILE = '.progress.md';

const FIELD = /^(?:[-*+] )?\**([^\r\n:：*]{1,40})\**[:：]\**([^\r\n]*)/gm;

/** Finds the goal in a spec's notes, as Markdown, or ''. Specs share their headings, so one finder judges each only once. */
export function goalFinder(phrases: PhraseIndex): (text: string) => string {
  const judged = new Map<string, boolean>();
  function namesGoal(title: string): boolean {
    if (!judged.has(title)) judged.set(title, isPhrase(phrases, 'notes-goal', title));
    return judged.get(title) === true;
  }
  return (text) => {
    const { frontMatter, start, headings } = outlineOf(text);
    for (const { title, body, next } of headings) {
      // Each spec has a title of its own, which is only worth judging if something stands under it.
      const goal = text.slice(body, next).trim();
      if (goal !== '' && namesGoal(title) && !isBlank(phrases, goal)) return goal;
    }
    const preamble = text.slice(start, headings.find(({ level }) => level > 1)?.start);
    const fields = [...`${frontMatter}\n${preamble}`.matchAll(FIELD)].filter(([, label = '']) => namesGoal(label));
    return fields.map(([, , value = '']) => value.trim().replace(/^(["'])(.*)\1$/, '$2')).find((value) => !/^[>|][+-]?$/.test(value) && !isBlank(phrases, value)) ?? '';
  };
}

/** The request in the `answers.json` that askfirst writes beside a spec, or ''. */
export function requestIn(json: string | undefined): string {
  try {
    const { request } = JSON.parse(json?.trim() ?? '{}') as { request?: unknown };
    return typeof request === 'string' ? request : '';
  } catch {
    return '';
  }
}
