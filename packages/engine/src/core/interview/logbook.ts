import { isGlobal, MAIN, visibleOn } from '../branches/view.ts';
import type { LogEvent, LogName, LogRecord } from '../log/record.ts';
import { append, recordsOf, type Turn } from '../turn.ts';
import { applyToInterview, foldInterview } from './fold.ts';
import type { Interview, InterviewEvent } from './interview.ts';

/** The branch that a person is on is theirs alone, so it is in the project's log and not in the committed one. */
export interface Switched {
  readonly type: 'branch.switched';
  readonly data: { readonly interview: string; readonly branch: string };
}

function logOf(turn: Turn, name: string): LogName {
  const [own, shared] = [`interviews/${name}`, `specs/${name}`] as const;
  const exists = (log: LogName): boolean => turn.heads.has(log) || turn.world.log(log).length > 0;
  return !exists(own) && exists(shared) ? shared : own;
}

/** An interview's records on every branch, in the order of folding. */
export const allRecords = (turn: Turn, name: string): readonly LogRecord[] => recordsOf(turn, logOf(turn, name));

/** An interview as one branch sees it. */
export function interviewOn(turn: Turn, name: string, branch: string): Interview | undefined {
  const interview = foldInterview(visibleOn(allRecords(turn, name), branch));
  return interview && Object.assign(interview, { branch });
}

function currentBranch(turn: Turn, name: string): string {
  if (logOf(turn, name) !== `specs/${name}`) return MAIN;
  const switches = recordsOf(turn, 'project').filter(({ type }) => type === 'branch.switched') as readonly LogRecord<Switched>[];
  return switches.findLast(({ data }) => data.interview === name)?.data.branch ?? MAIN;
}

/** An interview, on the branch that this person is on. */
export function loadInterview(turn: Turn, name: string): Interview | undefined {
  const interview = turn.interviews.get(name) ?? interviewOn(turn, name, currentBranch(turn, name));
  if (interview) turn.interviews.set(name, interview);
  return interview;
}

/** Moves this person to a branch. The interview that the caller holds is that branch's from here on. */
export function switchBranch(turn: Turn, interview: Interview, branch: string): void {
  append<Switched>(turn, 'project', { type: 'branch.switched', data: { interview: interview.name, branch } });
  Object.assign(interview, { provisional: undefined, escaped: undefined }, interviewOn(turn, interview.name, branch));
}

/** The latest interview of this host session, whatever became of it. */
export const latestInterview = (turn: Turn): Interview | undefined =>
  turn.session.interview === undefined ? undefined : loadInterview(turn, turn.session.interview);

/** The interview that is open in this host session. A shared one may be open in several at once. */
export function openInterview(turn: Turn): Interview | undefined {
  const interview = latestInterview(turn);
  return interview?.status === 'open' && (interview.session === turn.world.session || interview.definition.shared) ? interview : undefined;
}

/** Records an event that another fold reads, such as a decision's or a gate's. */
export const recordBeside = <Event extends LogEvent>(turn: Turn, interview: Interview, event: Event, branch = interview.branch): LogRecord<Event> =>
  append(turn, logOf(turn, interview.name), event, isGlobal(event.type) ? MAIN : branch);

export function record(turn: Turn, interview: Interview, event: InterviewEvent): LogRecord {
  const added = recordBeside(turn, interview, event);
  applyToInterview(interview, added);
  return added;
}
