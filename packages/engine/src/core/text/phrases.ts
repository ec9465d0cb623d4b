import { tokenize } from './tokens.ts';

/** One file of `rules/vocabularies/`. A phrase that ends in `*` matches any ending of its last word, and `_` after its first word is any one word. */
export interface Vocabulary {
  readonly language: string;
  readonly phrases: Readonly<Record<string, readonly string[]>>;
}

/**
 * Every phrase, as one line of `words<TAB>meaning<TAB>language` under its first two characters. A hook
 * parses only the buckets that a text's words fall into, which keeps large vocabularies cheap to load.
 */
export type PhraseIndex = Readonly<Record<string, string>>;

export interface PhraseMatch {
  readonly meaning: string;
  readonly language: string;
  /** Token positions; `end` is one past the last. */
  readonly start: number;
  readonly end: number;
}

interface Phrase {
  readonly words: readonly string[];
  readonly stem: boolean;
  readonly meaning: string;
  readonly language: string;
}

const ANY_WORD = '_';

const bucketOf = (word: string): string => word.slice(0, 2);

export function indexPhrases(vocabularies: readonly Vocabulary[]): PhraseIndex {
  const buckets = new Map<string, Set<string>>();
  for (const { language, phrases } of vocabularies) {
    for (const [meaning, list] of Object.entries(phrases)) {
      for (const phrase of list) {
        const words = tokenize(phrase);
        if (words[0] === undefined) continue;
        const lines = buckets.get(bucketOf(words[0])) ?? new Set();
        buckets.set(bucketOf(words[0]), lines.add(`${words.join(' ')}${phrase.endsWith('*') ? '*' : ''}\t${meaning}\t${language}`));
      }
    }
  }
  return Object.fromEntries([...buckets].map(([key, lines]) => [key, `\n${[...lines].sort().join('\n')}\n`] as const).sort());
}

function parsePhrase(line: string): Phrase {
  const [text = '', meaning = '', language = ''] = line.split('\t');
  const stem = text.endsWith('*');
  return { words: (stem ? text.slice(0, -1) : text).split(' '), stem, meaning, language };
}

/** The phrases that can begin with a word: those that start with it, and one-word stems of it. */
function candidates(index: PhraseIndex, word: string): readonly Phrase[] {
  const bucket = index[bucketOf(word)];
  if (bucket === undefined) return [];
  const found: Phrase[] = [];
  const collect = (start: string): void => {
    for (let at = bucket.indexOf(start); at >= 0; at = bucket.indexOf(start, at + 1)) {
      found.push(parsePhrase(bucket.slice(at + 1, bucket.indexOf('\n', at + 1))));
    }
  };
  collect(`\n${word}\t`);
  collect(`\n${word} `);
  for (let star = bucket.indexOf('*'); star >= 0; star = bucket.indexOf('*', star + 1)) {
    const start = bucket.lastIndexOf('\n', star) + 1;
    if (word.startsWith(bucket.slice(start, star))) found.push(parsePhrase(bucket.slice(start, bucket.indexOf('\n', star))));
  }
  return found;
}

/** Every phrase that stands in the tokens, overlapping ones included, by position. */
export function findPhrases(index: PhraseIndex, tokens: readonly string[]): readonly PhraseMatch[] {
  const seen = new Map<string, readonly Phrase[]>();
  const matches: PhraseMatch[] = [];
  tokens.forEach((token, start) => {
    const phrases = seen.get(token) ?? candidates(index, token);
    seen.set(token, phrases);
    for (const { words, stem, meaning, language } of phrases) {
      const fits = words.every((word, n) => {
        const found = tokens[start + n];
        return found === word || (found !== undefined && (word === ANY_WORD || (stem && n === words.length - 1 && found.startsWith(word))));
      });
      if (fits) matches.push({ meaning, language, start, end: start + words.length });
    }
  });
  return matches;
}

/** The meanings of all the phrases in a text. */
export const meaningsIn = (index: PhraseIndex, text: string): readonly string[] => [
  ...new Set(findPhrases(index, tokenize(text)).map(({ meaning }) => meaning)),
];
