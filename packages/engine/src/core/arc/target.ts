import { textOption, type Call } from '../commands/call.ts';
import { findInterview, refuse } from '../commands/target.ts';
import { listings } from '../interview/history.ts';
import type { Interview } from '../interview/interview.ts';
import { latestInterview } from '../interview/logbook.ts';
import type { Turn } from '../turn.ts';

/** The arc that a command is about, whatever its status: the one named, this host session's, or the project's latest. */
export function arcFor(turn: Turn, call: Call): Interview {
  const own = turn.world.host ? latestInterview(turn) : undefined;
  const name = textOption(call, 'interview') ?? (own?.definition.shared ? own.name : listings(turn).find(({ shared }) => shared)?.name);
  const interview = name === undefined ? undefined : findInterview(turn, name);
  return interview?.definition.shared ? interview : refuse('arc.none');
}
