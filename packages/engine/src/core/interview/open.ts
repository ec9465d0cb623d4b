import { agendaFor } from '../gate/agenda.ts';
import { decideGate } from '../gate/decide.ts';
import { InputError, message } from '../message.ts';
import type { InterviewDefinition, Topic } from '../rules/catalogue.ts';
import { append, instruct, noteInSession, type Turn } from '../turn.ts';
import { advance } from './advance.ts';
import { pause, skip } from './close.ts';
import { interviewFrom } from './fold.ts';
import { historyFacts, list } from './history.ts';
import type { Entry, Interview, InterviewEvent, Opening } from './interview.ts';
import { openInterview } from './logbook.ts';
import { freshName } from './names.ts';

export interface Request {
  readonly definition: InterviewDefinition;
  readonly request: string;
  readonly requestBy: Opening['requestBy'];
  readonly name?: string | undefined;
  readonly skill?: string | undefined;
  /** These take the place of the topics that the mappings would raise, and all of them are asked. */
  readonly topics?: readonly Topic[];
  /** The rules that call for it. */
  readonly rules?: readonly { readonly id: string; readonly description: string }[];
}

export function definitionOf({ rulebook }: Turn, kind: string): InterviewDefinition {
  const definition = Object.hasOwn(rulebook.interviews, kind) ? rulebook.interviews[kind] : undefined;
  if (!definition) throw new InputError(message('command.unknown-interview', { kind, kinds: Object.keys(rulebook.interviews) }));
  return definition;
}

/** Mandatory topics always have a place; the others take what is left of the budget, in order. */
function withinBudget(entries: readonly Entry[], budget: number): readonly Entry[] {
  let left = budget - entries.filter(({ topic }) => topic.mandatory).length;
  return entries.map((entry) => (entry.topic.mandatory || left-- > 0 ? entry : { ...entry, state: 'reserve' }));
}

async function plan(turn: Turn, { definition, request, topics }: Request, skill: string): Promise<Pick<Opening, 'entries' | 'budget'>> {
  const { rulebook } = turn;
  const facts = { ...(await historyFacts(turn, skill, request)), 'interview.kind': definition.id };
  const agenda = await agendaFor(rulebook, (await decideGate(rulebook, { prompt: request, first: true, facts })).facts);
  const stock = (ids: readonly string[]): readonly Topic[] =>
    ids.flatMap((id) => rulebook.topics[id] ?? []).map((topic) => (agenda.mandatory.includes(topic.id) ? { ...topic, mandatory: true } : topic));
  const entries = definition.stages
    .flatMap((stage) => (stage.topics === 'mapped' ? (topics ?? stock(agenda.topics)) : stock(stage.topics)).map((topic) => ({ topic, stage: stage.id })))
    // A topic that two stages need is asked in the first.
    .filter(({ topic }, n, all) => all.findIndex((other) => other.topic.id === topic.id) === n)
    .map((entry): Entry => ({ ...entry, state: 'planned' }));
  const budget = topics ? topics.length : agenda.budget;
  return { entries: withinBudget(entries, budget), budget };
}

/** Records a new interview as this session's. One that was open here pauses. */
export async function create(turn: Turn, wanted: Request): Promise<Interview> {
  const { definition, request, requestBy, rules = [] } = wanted;
  const earlier = openInterview(turn);
  if (earlier) pause(turn, earlier, 'replaced');
  const skill = wanted.skill ?? definition.id;
  const name = wanted.name ?? freshName(turn, request, skill);
  const data: Opening = { name, skill, request, requestBy, session: turn.world.session, definition, rules: rules.map(({ id }) => id), ...(await plan(turn, wanted, skill)) };
  append<InterviewEvent>(turn, `interviews/${name}`, { type: 'interview.opened', data });
  const interview = interviewFrom(data, turn.world.now);
  turn.interviews.set(name, interview);
  list(turn, interview);
  noteInSession(turn, { type: 'session.joined', data: { interview: name } });
  return interview;
}

/** Opens an interview and puts its first question. With nobody there, it ends at once on its assumptions. */
export async function open(turn: Turn, wanted: Request): Promise<void> {
  const interview = await create(turn, wanted);
  if (turn.world.unattended()) return skip(turn, interview);
  instruct(turn, 'agent.opened', { rule: wanted.rules?.[0] ?? false, hold: wanted.definition.hold && Boolean(turn.world.host) });
  await advance(turn, interview);
}
