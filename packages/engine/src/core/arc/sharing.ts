import { visibleOn } from '../branches/view.ts';
import type { PlanEvent } from '../decisions/plan.ts';
import type { Change, Conflict, Gate } from '../gates/gate.ts';
import { itemsOf } from '../interview/answers.ts';
import { foldInterview } from '../interview/fold.ts';
import type { InterviewEvent } from '../interview/interview.ts';
import { ancestryOf } from '../log/clocks.ts';
import type { LogRecord } from '../log/record.ts';
import { fingerprint } from '../text/plain.ts';

/** Someone's word on a topic or a decision. */
interface Claim {
  readonly record: LogRecord;
  readonly kind: 'answer' | 'status';
  readonly id: string;
  /** Two claims agree if this is the same. */
  readonly value: string;
  readonly text: string;
  readonly change: Change;
}

function claimOf(record: LogRecord): Claim | undefined {
  const { type, data } = record as LogRecord<InterviewEvent | PlanEvent>;
  if (type === 'answer.recorded') {
    const items = itemsOf(data);
    const value = (data.type === 'list' ? items.toSorted() : items).join('; ').trim().toLowerCase();
    return { record, kind: 'answer', id: data.topic, value, text: items.join('; '), change: { kind: 'answer', answer: data } };
  }
  // Of the cascades, only a reopening takes a stance.
  if (type !== 'decision.moved' || (data.cause !== undefined && data.stance !== 'exploring')) return undefined;
  const { id, stance, why } = data;
  return { record, kind: 'status', id, value: stance, text: `${stance.toUpperCase()}${why && `: ${why}`}`, change: { kind: 'move', id, stance, why } };
}

/** Where a line is lost, its child follows the record before it, so that damage is not taken for a second person's work. */
function bridged(records: readonly LogRecord[]): readonly LogRecord[] {
  const ids = new Set(records.map(({ id }) => id));
  return records.map((record, n) => (record.parents.every((id) => ids.has(id)) ? record : { ...record, parents: [...record.parents, records[n - 1]?.id ?? ''] }));
}

/** The answers that were taken back and not restored. Taking one back on a branch leaves it standing on the branch that it was given on. */
function retractedIn(records: readonly LogRecord[]): ReadonlySet<string> {
  const retracted = new Set<string>();
  for (const { type, data, branch } of records as readonly LogRecord<InterviewEvent>[]) {
    if (type === 'answer.retracted') for (const id of data.ids) retracted.add(`${branch} ${id}`);
    if (type === 'answer.restored') for (const { answer } of data.answers) retracted.delete(`${branch} ${answer.id}`);
  }
  return retracted;
}

/** For each topic and decision of each branch, the claims that no later one has seen and replaced, where they differ. */
function rivalClaims(records: readonly LogRecord[]): readonly (readonly Claim[])[] {
  const precedes = ancestryOf(bridged(records));
  const retracted = retractedIn(records);
  const standing = new Map<string, readonly Claim[]>();
  for (const record of records) {
    const claim = retracted.has(`${record.branch} ${record.id}`) ? undefined : claimOf(record);
    if (!claim) continue;
    const key = `${record.branch} ${claim.kind} ${claim.id}`;
    standing.set(key, [...(standing.get(key) ?? []).filter((earlier) => !precedes(earlier.record.id, record.id)), claim]);
  }
  return [...standing.values()].filter((claims) => new Set(claims.map(({ value }) => value)).size > 1);
}

function conflictOf(claims: readonly Claim[]): Conflict {
  const { id, kind } = claims[0] as Claim;
  const names = claims.map(({ record: { actor } }) => actor.name ?? actor.email ?? actor.kind);
  const sides = claims.map(({ text, change }, n) => ({ name: new Set(names).size < names.length ? `${names[n]}-${n + 1}` : (names[n] ?? ''), text, changes: [change] }));
  return { id, kind, sides, records: claims.map(({ record }) => record.id).sort().join(' ') };
}

/**
 * A gate for each branch on which two people, neither having seen the other's word, disagree. It follows from the merged log
 * alone, so both see the same one with nothing written. Conflicts that a recorded gate holds are not raised again.
 */
export function conflictGates(records: readonly LogRecord[], recorded: Iterable<Gate>): readonly Gate[] {
  if (records.every(({ parents }, n) => n === 0 || parents.includes(records[n - 1]?.id ?? ''))) return [];
  const held = new Set([...recorded].flatMap(({ conflicts }) => conflicts.map((conflict) => conflict.records)));
  const rivals = rivalClaims(records);
  return [...new Set(rivals.map(([claim]) => claim?.record.branch ?? ''))].flatMap((target) => {
    const entries = foldInterview(visibleOn(records, target))?.entries;
    const own = rivals.filter(([claim]) => claim?.record.branch === target && !(claim.kind === 'answer' && (entries?.get(claim.id)?.topic.many ?? !entries?.has(claim.id))));
    const conflicts = own.map(conflictOf).filter((conflict) => !held.has(conflict.records));
    if (conflicts.length === 0) return [];
    const id = `conflict-${fingerprint(conflicts.map((conflict) => conflict.records).sort().join()).slice(0, 6)}`;
    const openedAt = own.flat().reduce((latest, { record: { at } }) => (at > latest ? at : latest), '');
    const proposal = { kind: 'conflict', title: conflicts.map((conflict) => conflict.id).join(', '), why: '', target, changes: [], conflicts, impact: [], notes: [] } as const;
    return { ...proposal, id, status: 'open', openedAt, openedBy: { kind: 'engine' }, resolutions: [], derived: true } satisfies Gate;
  });
}
