import type { Rulebook } from '../rules/rulebook.ts';
import { thresholdsFor } from '../rules/thresholds.ts';
import { keywordsOf } from '../text/keywords.ts';
import { oneLine } from '../text/plain.ts';
import { isUnspaced, tokenize } from '../text/tokens.ts';
import type { ProjectFiles } from '../world.ts';
import { goalFinder, NOTES_FILE, requestIn } from './goal.ts';

export interface RelatedSpec {
  readonly name: string;
  readonly summary: string;
  readonly score: number;
}

/** A spec before its notes are read. `place` is its place in the folder. */
interface Candidate {
  readonly name: string;
  readonly place: number;
  readonly byName: number;
}

interface Compared extends Omit<Candidate, 'byName'> {
  readonly text: string;
  readonly score: number;
  readonly shared: number;
}

/** All that the scan needs of the rules, so that the command line can load no more. */
export type ScanRules = Pick<Rulebook, 'phrases' | 'evaluate'>;
export const SCAN_MEANINGS = ['stop-word', 'notes-goal', 'notes-placeholder'];

/** A goal that runs on for pages is compared by its start. */
const READ_AT_MOST = 2000;

/** In a script without spaces one character says little, so two neighbours make a word. */
function wordsOf(text: string): readonly string[] {
  const tokens = tokenize(text.slice(0, READ_AT_MOST).replaceAll('_', ' '));
  return tokens.map((token, at) => (isUnspaced(token) ? token + (tokens[at + 1] ?? '') : token));
}

function summaryOf(goal: string, length: number): string {
  const characters = [...oneLine(goal.slice(0, READ_AT_MOST).replace(/\\([!-/:-@[-`{-~])/g, '$1'))];
  return characters.length <= length ? characters.join('') : `${characters.slice(0, length - 1).join('').trimEnd()}…`;
}

/** The specs closest to a goal. `exclude` is the current spec: it is left out, and its name counts with the goal when names are compared. */
export async function relatedSpecs(rulebook: ScanRules, files: ProjectFiles, specsDir: string, goal: string, exclude?: string): Promise<readonly RelatedSpec[]> {
  const limits = await thresholdsFor(rulebook);
  function telling(text: string): readonly string[] {
    const keywords = new Set(keywordsOf(rulebook.phrases, text.replaceAll('_', ' ')));
    const tells = (word: string): boolean =>
      isUnspaced(word) ? word.length === 2 && [...word].every((part) => keywords.has(part)) : word.length >= limits.relatedWordLetters && keywords.has(word);
    return [...new Set(wordsOf(text))].filter(tells);
  }
  const inGoal = new Set(telling(goal));
  const inName = new Set([...inGoal, ...telling(exclude ?? '')]);
  if (inName.size === 0) return [];
  const goalIn = goalFinder(rulebook.phrases);
  function compare({ name, byName, place }: Candidate): readonly Compared[] {
    const notes = files.read(`${specsDir}/${name}/${NOTES_FILE}`);
    const text = (notes !== undefined && goalIn(notes)) || requestIn(files.read(`${specsDir}/${name}/answers.json`));
    if (text === '') return [];
    const shared = new Set(wordsOf(text).filter((word) => inGoal.has(word))).size;
    const score = byName + (shared >= limits.relatedGoalWords ? limits.relatedGoalScore : 0);
    return score > 0 ? [{ name, text, score, shared, place }] : [];
  }
  const names = files.list(specsDir).filter((name) => name !== exclude && !name.startsWith('.'));
  const candidates = names.map((name, place) => ({ name, place, byName: wordsOf(name).some((word) => inName.has(word)) ? limits.relatedNameScore : 0 }));
  const named = candidates.filter(({ byName }) => byName > 0).flatMap(compare);
  // The others can score only by their goals, so they are read only if that could earn one a place.
  const isFull = named.filter(({ score }) => score > limits.relatedGoalScore).length >= limits.relatedSpecs;
  const others = isFull ? [] : candidates.filter(({ byName }) => byName === 0).flatMap(compare);
  const closest = [...named, ...others].sort((a, b) => b.score - a.score || b.shared - a.shared || a.place - b.place).slice(0, limits.relatedSpecs);
  return closest.map(({ name, text, score }) => ({ name, summary: summaryOf(text, limits.relatedSummary), score }));
}
