import { findPhrases, type PhraseIndex, type PhraseMatch } from '../text/phrases.ts';
import { isUnspaced, tokenize } from '../text/tokens.ts';

/** A run of tokens between punctuation marks or joining words. */
export interface Clause {
  readonly start: number;
  readonly end: number;
  /** The number of its sentence. */
  readonly sentence: number;
  /** Its sentence ends in a question mark. */
  readonly marked: boolean;
  /** A word such as "and" ties it to the clause before. */
  readonly joined: boolean;
  /** The phrases of the gate's grammar that lie within it, by position. */
  readonly phrases: readonly PhraseMatch[];
}

export interface Reading {
  readonly tokens: readonly string[];
  /** The matches of every vocabulary. */
  readonly matches: readonly PhraseMatch[];
  readonly language: string;
  readonly clauses: readonly Clause[];
}

/** A full stop inside a name, as in `users.ts`, ends nothing. */
const BREAK = /([.!?](?=\s|$)|[\n。！？]|[,;:](?=\s)|[，、；：()（）—]|\s[-–]\s)/;
const SENTENCE_END = /[.!?\n。！？]/;
const STRUCTURAL = /^(?:grammar|verb|thing|extent)-/;
/** Grammar compares a clause's phrases with each other, so it stops after this many tokens with no punctuation. */
const LONGEST_CLAUSE = 200;

export const isGrammar = ({ meaning }: PhraseMatch): boolean => meaning.startsWith('grammar-');
export const isVerb = ({ meaning }: PhraseMatch): boolean => meaning.startsWith('verb-');

/** Nouns do not vote, since every language borrows the English ones. */
function likeliestLanguage(matches: readonly PhraseMatch[]): string {
  const votes = new Map<string, Set<number>>();
  for (const match of matches) {
    if (!isGrammar(match) && !isVerb(match)) continue;
    const covered = votes.get(match.language) ?? new Set();
    for (let at = match.start; at < match.end; at++) covered.add(at);
    votes.set(match.language, covered);
  }
  return [...votes].sort(([a, ofA], [b, ofB]) => ofB.size - ofA.size || (a < b ? -1 : 1))[0]?.[0] ?? '';
}

function splitAtJoiners(clause: Clause): readonly Clause[] {
  const parts: Clause[] = [];
  let { start, joined } = clause;
  const close = (end: number): void => {
    if (end > start) parts.push({ ...clause, start, end, joined, phrases: clause.phrases.filter((one) => one.start >= start && one.end <= end) });
  };
  for (const word of clause.phrases) {
    if ((word.meaning !== 'grammar-joiner' && word.meaning !== 'grammar-turn') || word.start < start) continue;
    if (clause.phrases.some((other) => other.start <= word.start && other.end > word.end)) continue;
    close(word.start);
    [start, joined] = [word.end, word.meaning === 'grammar-joiner'];
  }
  close(clause.end);
  return parts;
}

/** Cuts a text into clauses and finds the vocabularies' phrases in it. */
export function readClauses(index: PhraseIndex, text: string): Reading {
  const tokens: string[] = [];
  const spans: { start: number; end: number; sentence: number }[] = [];
  const marked = new Set<number>();
  let sentence = 0;
  text.split(BREAK).forEach((piece, n, pieces) => {
    if (n % 2 === 0) {
      const start = tokens.length;
      for (const token of tokenize(piece)) tokens.push(token);
      if (tokens.length > start) spans.push({ start, end: tokens.length, sentence });
      return;
    }
    if (piece === '?' || piece === '？') marked.add(sentence);
    const wrapped = piece === '\n' && /^[a-z]/.test(pieces[n + 1] ?? '');
    if (SENTENCE_END.test(piece) && !wrapped) sentence++;
  });

  const matches = findPhrases(index, tokens);
  // Small words clash between the languages that share an alphabet ("a", "do", "no"), so only one of those is heard.
  const isLatin = ({ start }: PhraseMatch): boolean => (tokens[start]?.charCodeAt(0) ?? 0) < 0x370;
  const latin = likeliestLanguage(matches.filter(isLatin));
  const heard = matches.filter((match) => STRUCTURAL.test(match.meaning) && (!isGrammar(match) || !isLatin(match) || match.language === latin));

  let next = 0;
  const clauses = spans.flatMap((span) => {
    const from = next;
    while ((heard[next]?.start ?? Infinity) < span.end) next++;
    const phrases = heard.slice(from, next).filter(({ end }) => end <= Math.min(span.end, span.start + LONGEST_CLAUSE));
    return splitAtJoiners({ ...span, marked: marked.has(span.sentence), joined: false, phrases });
  });
  return { tokens, matches, language: likeliestLanguage(heard), clauses };
}

/** Whether a phrase is in a script without spaces. Those languages put verbs, negations and question words late in a clause. */
export const inUnspacedScript = (tokens: readonly string[], { end }: PhraseMatch): boolean => isUnspaced(tokens[end - 1] ?? '');
