import type { LogRecord } from '../log/record.ts';
import { append, recordsOf, type Turn } from '../turn.ts';
import { applyToInterview, foldInterview } from './fold.ts';
import type { Interview, InterviewEvent } from './interview.ts';

export function loadInterview(turn: Turn, name: string): Interview | undefined {
  const interview = turn.interviews.get(name) ?? foldInterview(recordsOf(turn, `interviews/${name}`));
  if (interview) turn.interviews.set(name, interview);
  return interview;
}

/** The latest interview of this host session, whatever became of it. */
export const latestInterview = (turn: Turn): Interview | undefined =>
  turn.session.interview === undefined ? undefined : loadInterview(turn, turn.session.interview);

/** The interview that is open in this host session. */
export function openInterview(turn: Turn): Interview | undefined {
  const interview = latestInterview(turn);
  return interview?.status === 'open' && interview.session === turn.world.session ? interview : undefined;
}

export function record(turn: Turn, interview: Interview, event: InterviewEvent): LogRecord {
  const added = append(turn, `interviews/${interview.name}`, event);
  applyToInterview(interview, added);
  return added;
}
