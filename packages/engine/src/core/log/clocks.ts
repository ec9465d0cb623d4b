import type { LogRecord } from './record.ts';

interface Place {
  readonly line: number;
  /** For each line of descent, how many of its records this one has seen, itself included. */
  readonly seen: readonly number[];
}

/**
 * Tells whether one record is an ancestor of another, for records in the order of ancestry. They are dealt onto lines of
 * descent, about one for each person who worked at the same time, so that each question takes one comparison.
 */
export function ancestryOf(records: readonly LogRecord[]): (earlier: string, later: string) => boolean {
  const places = new Map<string, Place>();
  const lengths: number[] = [];
  for (const { id, parents } of records) {
    const seen = lengths.map((_, line) => Math.max(0, ...parents.map((parent) => places.get(parent)?.seen[line] ?? 0)));
    const free = lengths.findIndex((length, line) => seen[line] === length);
    const line = free < 0 ? lengths.length : free;
    seen[line] = lengths[line] = (lengths[line] ?? 0) + 1;
    places.set(id, { line, seen });
  }
  return (earlier, later) => {
    const one = places.get(earlier);
    return one !== undefined && (places.get(later)?.seen[one.line] ?? 0) >= (one.seen[one.line] ?? Infinity);
  };
}
