import { textOption, type Call } from '../commands/call.ts';
import { findInterview, refuse } from '../commands/target.ts';
import { allListings, hasGaps } from '../interview/history.ts';
import type { Interview } from '../interview/interview.ts';
import { latestInterview } from '../interview/logbook.ts';
import { tell, type Turn } from '../turn.ts';

/** The arc that a command is about, whatever its status: the one named, this host session's, or the project's latest. */
export function arcFor(turn: Turn, call: Call): Interview {
  const own = turn.world.host ? latestInterview(turn) : undefined;
  const name = textOption(call, 'interview') ?? (own?.definition.shared ? own.name : allListings(turn).find(({ shared }) => shared)?.name);
  const interview = name === undefined ? undefined : findInterview(turn, name);
  if (!interview?.definition.shared) refuse('arc.none');
  if (hasGaps(turn, interview)) tell(turn, 'sharing.gaps', { name });
  return interview;
}
