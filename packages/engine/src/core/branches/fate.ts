import type { GateEvent } from '../gates/gate.ts';
import { isChain } from '../log/ancestry.ts';
import type { LogRecord } from '../log/record.ts';
import { bridged } from './bridged.ts';
import { ancestorsOf } from './view.ts';

export interface Archived {
  readonly type: 'branch.archived';
  readonly data: { readonly name: string; readonly why: string };
}

/** What has become of an exploration branch. Only an `active` one can be written to. */
export interface Fate {
  readonly status: 'active' | 'merged' | 'archived';
  /** How often it has been merged or archived. A rollback does not lower it, so it moves nobody back onto the branch. */
  readonly closings: number;
}

/** The events that only an active branch takes. */
export const isWork = (type: string): boolean => /^(?:decision|answer)\./.test(type);

export const UNTOUCHED: Fate = { status: 'active', closings: 0 };

/** Whether a colleague decided or answered something on a branch that none of the records which merged it had seen. */
function hasUnmergedWork(records: readonly LogRecord[], branch: string, mergings: readonly string[]): boolean {
  if (isChain(records)) return false;
  const seen = ancestorsOf(bridged(records), mergings);
  return records.some((record) => record.branch === branch && isWork(record.type) && !seen.has(record.id));
}

/** The fates of the branches that have had one, from the log's archivings and merge gates. */
export function fatesIn(records: readonly LogRecord[]): ReadonlyMap<string, Fate> {
  const [fates, sources, mergings] = [new Map<string, Fate>(), new Map<string, string>(), new Map<string | undefined, readonly string[]>()];
  const become = (name: string | undefined, status: Fate['status']): void => {
    if (name !== undefined) fates.set(name, { status, closings: (fates.get(name)?.closings ?? 0) + Number(status !== 'active') });
  };
  for (const { id, type, data } of records as readonly LogRecord<GateEvent | Archived>[]) {
    if (type === 'branch.archived') become(data.name, 'archived');
    else if (type === 'gate.opened' && data.kind === 'merge' && data.source !== undefined) sources.set(data.id, data.source);
    else if (type === 'gate.rolled-back') become(sources.get(data.id), 'active');
    else if (type === 'gate.resolved' && data.resolution !== 'defer') {
      const name = sources.get(data.id);
      if (data.resolution !== 'reject') {
        mergings.set(name, [...(mergings.get(name) ?? []), id]);
        become(name, 'merged');
      } else if (fates.get(name ?? '')?.status !== 'merged') {
        // Two people may each have proposed the merge; turning the spare gate down does not undo the other.
        become(name, 'archived');
      }
    }
  }
  for (const [name, { status, closings }] of fates) {
    if (status === 'merged' && hasUnmergedWork(records, name, mergings.get(name) ?? [])) fates.set(name, { status: 'active', closings: closings - 1 });
  }
  return fates;
}
