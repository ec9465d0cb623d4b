import type { PhraseMatch } from '../text/phrases.ts';
import { inUnspacedScript, isVerb, type Clause, type Reading } from './clauses.ts';
import { nounPhrase } from './noun-phrase.ts';

/** A verb that the user tells the agent to do, and what to. Both are lists of meanings. */
export interface Order {
  readonly verb: readonly string[];
  readonly object: readonly string[];
}

export interface Intent {
  readonly orders: readonly Order[];
  readonly questions: number;
  /** What the first clause opens with. */
  readonly opens: readonly string[];
  /** What the first clause is about, if it is a bare noun phrase. */
  readonly names: readonly string[];
}

const meaningsOf = (phrases: readonly PhraseMatch[]): readonly string[] => phrases.map(({ meaning }) => meaning);
const has = (phrases: readonly PhraseMatch[], meaning: string): boolean => phrases.some((phrase) => phrase.meaning === meaning);
const isLeadIn = ({ meaning }: PhraseMatch): boolean => meaning === 'grammar-lead-in' || meaning === 'grammar-wish';

function longest(phrases: readonly PhraseMatch[]): readonly PhraseMatch[] {
  const length = Math.max(...phrases.map(({ start, end }) => end - start));
  return phrases.filter(({ start, end }) => end - start === length);
}

/** The first place in a clause past lead-ins and list numbers, and the phrases that stand there. */
function opening(tokens: readonly string[], clause: Clause): { at: number; phrases: readonly PhraseMatch[] } {
  for (let at = clause.start; ; ) {
    const here = clause.phrases.filter(({ start }) => start === at);
    const phrases = longest(here);
    const leadIn = phrases.some(isVerb) ? undefined : phrases.find(isLeadIn);
    if (leadIn !== undefined) at = leadIn.end;
    else if (at === clause.start && /^\d\d?$/.test(tokens[at] ?? '')) at++;
    else return { at, phrases: phrases.some(({ meaning }) => meaning === 'grammar-question') ? phrases : [...phrases, ...longest(here.filter(isVerb))] };
  }
}

/** The verb that ends a clause, past polite endings, in the languages that put it there. */
function closingVerb(tokens: readonly string[], clause: Clause): readonly PhraseMatch[] {
  for (let at = clause.end; ; ) {
    const here = clause.phrases.filter(({ end }) => end === at);
    const verb = longest(here.filter((phrase) => isVerb(phrase) && (inUnspacedScript(tokens, phrase) || has(here, 'grammar-may-close'))));
    const [ending] = longest(here.filter(isLeadIn));
    if (verb.length > 0 || ending === undefined) return verb;
    at = ending.start;
  }
}

/** A negation counts when it comes before the phrase or, in scripts without spaces, right after it. */
export const isNegated = (tokens: readonly string[], clause: Clause, phrase: PhraseMatch): boolean =>
  clause.phrases.some(
    (word) =>
      word.meaning === 'grammar-negation' &&
      (word.end <= phrase.start || (inUnspacedScript(tokens, word) && word.start >= phrase.end && word.start <= phrase.end + 2)),
  );

function orderIn(tokens: readonly string[], clause: Clause, at: number, opens: readonly PhraseMatch[]): Order | undefined {
  // Chinese names the place first: "to the app, add a button".
  const later = has(opens, 'grammar-place-first') ? clause.phrases.find((phrase) => isVerb(phrase) && phrase.start > at) : undefined;
  const leading = later === undefined ? opens.filter(isVerb) : longest(clause.phrases.filter((one) => isVerb(one) && one.start === later.start));
  const closing = closingVerb(tokens, clause);
  // In "削除ボタンを追加して" the first word only looks like the verb.
  const closes = closing[0] !== undefined && (leading[0] === undefined || closing[0].language === leading[0].language);
  const verbs = closes && (leading[0] === undefined || closing[0]?.start !== at) && (later === undefined || later.start === closing[0]?.start) ? closing : leading;
  const [verb] = verbs;
  if (verb !== undefined) {
    if (isNegated(tokens, clause, verb)) return undefined;
    const object = verbs === closing ? nounPhrase(tokens, clause, at, verb.start) : nounPhrase(tokens, clause, verb.end, clause.end);
    // Some verbs come with their article, as "make a" does.
    const within = clause.phrases.filter((one) => !isVerb(one) && one.start >= verb.start && one.end <= verb.end && one.meaning === 'grammar-indefinite');
    return { verb: meaningsOf(verbs), object: [...object, ...meaningsOf(within)] };
  }
  // "I need a dashboard" has no verb of its own.
  const wished = clause.phrases.some(({ meaning, end }) => meaning === 'grammar-wish' && end <= at);
  const object = wished ? nounPhrase(tokens, clause, at, clause.end) : [];
  const isNew = has(opens, 'grammar-indefinite') || (!has(opens, 'grammar-definite') && object.some((meaning) => meaning.startsWith('thing-')));
  return wished && isNew ? { verb: ['verb-add'], object } : undefined;
}

/** What the clauses tell the agent to do, and what they only ask or mention. */
export function readIntent({ tokens, clauses }: Reading): Intent {
  const orders: Order[] = [];
  const questions = new Set<number>();
  const conditional = new Set<number>();
  let first: Pick<Intent, 'opens' | 'names'> | undefined;
  let relative = false;
  for (const clause of clauses) {
    const { sentence, phrases } = clause;
    const { at, phrases: opens } = opening(tokens, clause);
    if (at >= clause.end) continue;
    // In "a script to dump and drop the table", dropping is the script's job.
    const dependent: boolean = clause.joined && relative;
    relative = dependent || phrases.some(({ meaning, start }) => meaning === 'grammar-relative' && start > at);
    const anywhere = (meaning: string): boolean => phrases.some((one) => one.meaning === meaning && inUnspacedScript(tokens, one));
    if (has(opens, 'grammar-condition') || anywhere('grammar-condition')) conditional.add(sentence);

    const order = dependent || conditional.has(sentence) || questions.has(sentence) ? undefined : orderIn(tokens, clause, at, opens);
    const isFirstOfSentence = clauses.find((one) => one.sentence === sentence) === clause;
    const asks = (has(opens, 'grammar-question') && (clause.marked || first === undefined || isFirstOfSentence)) || (anywhere('grammar-question') && at < clause.end);
    const politeOrder = order !== undefined && has(phrases, 'grammar-wish');
    if (asks || (clause.marked && !politeOrder && !(clause.joined && orders.length > 0))) questions.add(sentence);
    else if (order !== undefined) orders.push(order);

    const isTitle = order === undefined && !questions.has(sentence) && !conditional.has(sentence) && !has(phrases, 'grammar-statement');
    first ??= { opens: meaningsOf(opens), names: isTitle ? nounPhrase(tokens, clause, at, clause.end) : [] };
  }
  return { orders, questions: questions.size, opens: [], names: [], ...first };
}
