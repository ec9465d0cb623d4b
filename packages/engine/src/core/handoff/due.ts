import type { Interview } from '../interview/interview.ts';
import { folderOf } from '../interview/names.ts';
import { announce, type Turn } from '../turn.ts';

/** Has the transition write an arc's bundle as it ends, so that the bundle holds all of this turn and no other interview loads its code. */
export function bundleIsDue(turn: Turn, interview: Interview, notice: 'drafted' | 'written'): void {
  if (turn.handoff === undefined) announce(turn, `handoff.${notice}`, { folder: folderOf(turn.world, interview) });
  turn.handoff = interview;
}
