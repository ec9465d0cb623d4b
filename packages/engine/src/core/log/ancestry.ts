import type { LogRecord } from './record.ts';

/** Whether each record follows just the one before it. The first follows `after`, or nothing. */
export const isChain = (records: readonly LogRecord[], after?: string): boolean =>
  records.every(({ parents }, n) => parents.length < 2 && parents[0] === (n === 0 ? after : records[n - 1]?.id));

const byTime = (a: LogRecord, b: LogRecord): number => (a.at === b.at ? (a.id < b.id ? -1 : 1) : a.at < b.at ? -1 : 1);

/**
 * Each record once, after its parents and otherwise by time. A union merge keeps no order, so this is what makes
 * everyone's fold of the same records agree.
 */
export function byAncestry(records: readonly LogRecord[]): readonly LogRecord[] {
  if (isChain(records)) return records;
  const byId = new Map(records.map((record) => [record.id, record]));
  const entered = new Set<string>();
  const ordered = new Set<LogRecord>();
  const stack = [...byId.values()].sort(byTime).reverse();
  for (let record = stack.at(-1); record; record = stack.at(-1)) {
    if (entered.has(record.id)) {
      ordered.add(record);
      stack.pop();
      continue;
    }
    entered.add(record.id);
    for (const id of record.parents) {
      const parent = byId.get(id);
      if (parent && !entered.has(id)) stack.push(parent);
    }
  }
  return [...ordered];
}

/** The records that nothing follows yet: the parents of the next one. */
export function headsOf(records: readonly LogRecord[]): readonly string[] {
  if (isChain(records)) return records.slice(-1).map(({ id }) => id);
  const followed = new Set(records.flatMap(({ parents }) => parents));
  return [...new Set(records.map(({ id }) => id))].filter((id) => !followed.has(id));
}
