import type { LogRecord } from '../log/record.ts';

/** Where a line is lost, its child follows the record before it, so that damage is not taken for a second person's work. */
export function bridged(records: readonly LogRecord[]): readonly LogRecord[] {
  const ids = new Set(records.map(({ id }) => id));
  return records.map((record, n) => (record.parents.every((id) => ids.has(id)) ? record : { ...record, parents: [...record.parents, records[n - 1]?.id ?? ''] }));
}
