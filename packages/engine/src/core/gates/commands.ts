import { gatesOf, planOf } from '../arc/state.ts';
import { arcFor } from '../arc/target.ts';
import { listOption, requiredOption, textOption, type Call } from '../commands/call.ts';
import { entryNamed, refuse } from '../commands/target.ts';
import { standings } from '../decisions/status.ts';
import { advance } from '../interview/advance.ts';
import { answersTo, itemsOf } from '../interview/answers.ts';
import type { Interview } from '../interview/interview.ts';
import { openInterview } from '../interview/logbook.ts';
import { checkName } from '../interview/names.ts';
import { instruct, tell, type Turn } from '../turn.ts';
import { checkedRevision } from './apply.ts';
import { stanceNamed, valueLike } from './choices.ts';
import { isPending, type Proposal, type Resolution } from './gate.ts';
import { openGate } from './open.ts';
import { gateNamed, resolveGate } from './resolve.ts';
import { nameOf, requireRole } from './roles.ts';
import { rollBack } from './rollback.ts';
import { viewOf } from './show.ts';

const RESOLUTIONS: readonly Resolution[] = ['accept', 'edit', 'reject', 'defer', 'acknowledge'];

export function listGates(turn: Turn, call: Call): void {
  const gates = [...gatesOf(turn, arcFor(turn, call)).values()].filter((gate) => call.options['all'] === true || isPending(gate));
  turn.json = gates;
  tell(turn, 'gates.list', { gates: gates.map(({ id, status, title }) => ({ id, status, title })) });
  if (turn.actor.kind === 'agent') instruct(turn, 'gates.next');
}

export function showGate(turn: Turn, call: Call): void {
  const gate = gateNamed(turn, arcFor(turn, call), call.args[0] ?? '');
  turn.json = gate;
  tell(turn, 'gates.shown', viewOf(gate, !turn.world.host));
  const resolutions = gate.resolutions.map(({ resolution, at, by, why }) => ({ resolution, at, why, who: nameOf(by) }));
  tell(turn, 'gates.history', { status: gate.status, resolutions });
  if (turn.actor.kind === 'agent') instruct(turn, 'gates.next');
}

export function resolve(turn: Turn, call: Call): void {
  const interview = arcFor(turn, call);
  const [id = '', word = ''] = call.args;
  const resolution = RESOLUTIONS.find((one) => one === word) ?? refuse('gates.bad-value', { value: word, allowed: RESOLUTIONS });
  const choices = { keep: listOption(call, 'keep'), drop: listOption(call, 'drop'), set: listOption(call, 'set') };
  resolveGate(turn, interview, id, { resolution, why: textOption(call, 'why'), ...choices });
  turn.json = gateNamed(turn, interview, id);
}

export function rollback(turn: Turn, call: Call): void {
  const [interview, [id = '']] = [arcFor(turn, call), call.args];
  rollBack(turn, interview, id, textOption(call, 'why') ?? '');
  turn.json = gateNamed(turn, interview, id);
}

type Proposed = Pick<Proposal, 'title' | 'changes' | 'impact'>;

function proposedAnswer(interview: Interview, id: string, text: string, why: string): Proposed {
  const { topic } = entryNamed(interview, id);
  if (text === '') refuse('command.blank-value', { topic: id });
  const standing = answersTo(interview, id);
  const value = valueLike(standing.at(-1)?.type ?? (topic.multi ? 'list' : 'text'), text);
  const main = standing.flatMap(itemsOf).join('; ');
  return {
    title: topic.label,
    changes: [{ kind: 'answer', answer: { ...value, topic: id, source: 'default', evidence: why } }],
    impact: [{ id, title: topic.label, main, branch: text, result: topic.many && main !== '' ? `${main}; ${text}` : text }],
  };
}

function proposedMove(turn: Turn, interview: Interview, id: string, word: string, why: string): Proposed {
  const [plan, move] = [planOf(turn, interview), { kind: 'move', id, stance: stanceNamed(word), why } as const];
  const [was, is] = [standings(plan), standings(checkedRevision(plan, [move]).plan)];
  const impact = [...plan.decisions.values()]
    .map(({ id: other, title }) => ({ id: other, title, main: was.get(other)?.status ?? '', branch: other === id ? move.stance.toUpperCase() : '', result: is.get(other)?.status ?? '' }))
    .filter(({ main, branch, result }) => branch !== '' || main !== result);
  return { title: plan.decisions.get(id)?.title ?? id, changes: [move], impact };
}

/** Opens a gate for a change to an answer or a decision on the person's branch. */
export async function propose(turn: Turn, call: Call): Promise<void> {
  const interview = arcFor(turn, call);
  requireRole(turn, 'contributor');
  const [[what = '', id = '', value = ''], why] = [call.args, requiredOption(call, 'why')];
  if (what !== 'answer' && what !== 'decision') refuse('gates.bad-value', { value: what, allowed: ['answer', 'decision'] });
  const proposed = what === 'answer' ? proposedAnswer(interview, checkName(id), value.trim(), why) : proposedMove(turn, interview, checkName(id), value, why);
  const gate = openGate(turn, interview, { kind: 'proposal', why, target: interview.branch, conflicts: [], notes: [], ...proposed });
  turn.json = { gate, changes: proposed.changes, impact: proposed.impact };
  tell(turn, 'gates.proposed', { id: gate });
  if (turn.actor.kind !== 'agent') return;
  if (openInterview(turn) === interview) await advance(turn, interview, { brief: true });
  else instruct(turn, 'gates.next');
}
