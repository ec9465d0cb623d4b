import type { Facts } from '../facts/fact.ts';
import type { LogRecord } from '../log/record.ts';
import { InputError, message } from '../message.ts';
import { thresholdsFor } from '../rules/thresholds.ts';
import { keywordsOf, similarity } from '../text/keywords.ts';
import { append, recordsOf, type Turn } from '../turn.ts';
import { workIfWanted } from '../work/wanted.ts';
import type { Interview, Status } from './interview.ts';
import { loadInterview } from './logbook.ts';
import { isName, logFile, specsFolder } from './names.ts';

/** What the project's log knows of an interview, so that finding one opens no other log. */
export interface Listing {
  readonly name: string;
  readonly spec?: string;
  readonly kind: string;
  /** Its log is committed. */
  readonly shared?: boolean;
  readonly skill: string;
  readonly status: Status;
  readonly session: string;
  readonly keywords: readonly string[];
  /** Nobody was there, so a skip says nothing of what the user likes. */
  readonly unattended?: boolean;
  readonly at: string;
}

/** A `moot` bypass spared nobody a question, so it is no skip. */
export type ProjectEvent =
  | { readonly type: 'interview.listed'; readonly data: Omit<Listing, 'at'> }
  | { readonly type: 'gate.bypassed'; readonly data: { readonly rule: string; readonly reason: string; readonly skill: string; readonly moot?: boolean } };

export const HOUR = 3_600_000;

const projectRecords = (turn: Turn): readonly LogRecord<ProjectEvent>[] => recordsOf(turn, 'project') as readonly LogRecord<ProjectEvent>[];

/** Every interview of the project, the latest to change first. */
export function listings(turn: Turn): readonly Listing[] {
  const byName = new Map<string, Listing>();
  for (const { type, data, at } of projectRecords(turn).toReversed()) {
    if (type === 'interview.listed' && !byName.has(data.name)) byName.set(data.name, { ...data, at });
  }
  return [...byName.values()];
}

function committedListing(turn: Turn, name: string): Listing | undefined {
  try {
    const interview = loadInterview(turn, name);
    if (interview?.name !== name || !interview.definition.shared) return undefined;
    const { definition, skill, status, session, updatedAt } = interview;
    return { name, kind: definition.id, shared: true, skill, status, session, keywords: [], at: updatedAt };
  } catch (error) {
    // One folder's log must not hide the other interviews. Naming it gives the reason.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const committedNames = ({ world }: Turn): readonly string[] =>
  world.files.list(specsFolder(world)).filter((name) => isName(name) && world.files.exists(`${specsFolder(world)}/${name}/log.jsonl`));

/** The same with the committed logs as they are now, a colleague's included. It reads every spec folder, so it is for commands and `resume` alone. */
export function allListings(turn: Turn): readonly Listing[] {
  const byName = new Map(listings(turn).map((listing) => [listing.name, listing]));
  const names = committedNames(turn);
  for (const listing of names.flatMap((name) => committedListing(turn, name) ?? [])) byName.set(listing.name, listing);
  return names.length === 0 ? [...byName.values()] : [...byName.values()].sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}

/** Whether a shared interview's log has lines that could not be read, or records whose parents are gone. */
export function hasGaps({ world }: Turn, { name }: Interview): boolean {
  const records = world.log(`specs/${name}`);
  const ids = new Set(records.map(({ id }) => id));
  return world.damaged?.(`specs/${name}`) === true || records.some(({ parents }) => parents.some((id) => !ids.has(id)));
}

/** Whether an interview that cannot be loaded has, or had, a committed log. */
export const isLost = (turn: Turn, name: string): boolean =>
  turn.world.files.exists(logFile(turn.world, name)) || listings(turn).some((listing) => listing.name === name && listing.shared);

/** The interview of that name, or else the latest phase of the spec of that name. An arc whose log is lost is refused. */
export function interviewNamed(turn: Turn, name: string): Interview | undefined {
  const interview = loadInterview(turn, name) ?? loadInterview(turn, listings(turn).find(({ spec }) => spec === name)?.name ?? name);
  if (!interview && isLost(turn, name)) throw new InputError(message('sharing.unreadable', { file: logFile(turn.world, name) }));
  return interview;
}

export function list(turn: Turn, { name, spec, definition, skill, status, session, request }: Interview): void {
  const unattended = status === 'skipped' && turn.world.unattended() && { unattended: true };
  const data = { name, ...(spec !== undefined && { spec }), kind: definition.id, ...(definition.shared && { shared: true }), skill, status, session, keywords: keywordsOf(turn.rulebook.phrases, request), ...unattended };
  append<ProjectEvent>(turn, 'project', { type: 'interview.listed', data });
}

export const isWithin = (turn: Turn, at: string, span: number): boolean => Date.parse(turn.world.now) - Date.parse(at) < span;

async function recentlyConfirmed(turn: Turn, skill: string): Promise<readonly Listing[]> {
  const { recallHours } = await thresholdsFor(turn.rulebook);
  return listings(turn).filter((listing) => listing.status === 'confirmed' && listing.skill === skill && isWithin(turn, listing.at, recallHours * HOUR));
}

/** The recent confirmed interview of a skill whose keywords a request repeats most fully, whatever it adds to them. */
export async function repeatedInterview(turn: Turn, skill: string, request: string): Promise<{ name: string; overlap: number } | undefined> {
  const words = keywordsOf(turn.rulebook.phrases, request);
  return (await recentlyConfirmed(turn, skill))
    .map(({ name, keywords }) => ({ name, overlap: (100 * keywords.filter((word) => words.includes(word)).length) / Math.max(keywords.length, 1) }))
    .sort((a, b) => b.overlap - a.overlap)[0];
}

/** The recent confirmed interview of a skill that is most like a request. */
export async function closestInterview(turn: Turn, skill: string, request: string): Promise<{ name: string; similarity: number } | undefined> {
  const keywords = keywordsOf(turn.rulebook.phrases, request);
  return (await recentlyConfirmed(turn, skill))
    .map((listing) => ({ name: listing.name, similarity: similarity(keywords, listing.keywords) }))
    .sort((a, b) => b.similarity - a.similarity)[0];
}

export async function historyFacts(turn: Turn, skill: string, request: string): Promise<Facts> {
  const { skipDays } = await thresholdsFor(turn.rulebook);
  const skips = projectRecords(turn).filter(({ type, data, at }) => {
    const skipped = type === 'gate.bypassed' ? data.reason === 'explicit_user_request' && !data.moot : data.status === 'skipped' && !data.unattended;
    return skipped && data.skill === skill && isWithin(turn, at, skipDays * 24 * HOUR);
  });
  return {
    ...(await workIfWanted(turn))?.facts,
    'history.similarity': (await closestInterview(turn, skill, request))?.similarity ?? 0,
    'history.overlap': (await repeatedInterview(turn, skill, request))?.overlap ?? 0,
    'history.skips': skips.length,
    'session.confirmed': listings(turn).some(({ name, status }) => name === turn.session.interview && status === 'confirmed'),
  };
}
