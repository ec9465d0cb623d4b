import { planOf } from '../arc/state.ts';
import { refuse } from '../commands/target.ts';
import type { Decision, Plan } from '../decisions/plan.ts';
import { standings } from '../decisions/status.ts';
import { requireRole } from '../gates/roles.ts';
import { settledRows } from '../interview/answers.ts';
import type { Interview } from '../interview/interview.ts';
import { record, recordBeside } from '../interview/logbook.ts';
import { checkName, isName } from '../interview/names.ts';
import { currentStage } from '../interview/step.ts';
import { clip } from '../text/plain.ts';
import { announce, instruct, tell, type Turn } from '../turn.ts';
import { publish } from './document.ts';
import { researchOf, type Brief, type ResearchEvent } from './research.ts';

const CONTEXT_BYTES = 400;
const NAME_LENGTH = 48;

export type Request = Pick<Brief, 'name' | 'question' | 'subtype' | 'criteria'> & { readonly topic?: string | undefined; readonly decision?: string | undefined };

/** The name, or the first with a number after it, that no research branch has yet. */
export function freeName(turn: Turn, interview: Interview, wanted: string): string {
  const taken = new Set([...researchOf(turn, interview).keys()].map((name) => name.toLowerCase()));
  const base = isName(wanted.slice(0, NAME_LENGTH)) ? wanted.slice(0, NAME_LENGTH) : 'research';
  let name = base;
  for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${base}-${n}`;
  return name;
}

/** A decision as a challenge finds it. Its alternatives are those filed with it and the decisions that it rules out. */
function challengedOf(plan: Plan, { id, title, why, reversibility, alternatives = [] }: Decision): NonNullable<Brief['challenged']> {
  const rivals = [...plan.links.values()].flatMap(({ from, type, to }) => {
    const rival = from === id && (type === 'BLOCKS' || type === 'CONFLICTS_WITH') ? to : to === id && type === 'CONFLICTS_WITH' ? from : '';
    return plan.decisions.get(rival) ?? [];
  });
  const status = standings(plan).get(id)?.status ?? '';
  return { title, status, why, reversibility: reversibility ?? '', alternatives: [...alternatives, ...rivals.map((rival) => [rival.title, rival.why].filter(Boolean).join(': '))] };
}

function check(turn: Turn, interview: Interview, { name, question, subtype, topic, decision }: Request, plan: Plan): void {
  requireRole(turn, 'contributor');
  // Some file systems ignore case, and each branch has a file.
  if ([...researchOf(turn, interview).keys()].some((taken) => taken.toLowerCase() === name.toLowerCase())) refuse('research.taken', { name });
  if (question.trim() === '') refuse('research.empty', { what: 'question' });
  if (topic !== undefined && !interview.entries.has(topic)) refuse('research.no-topic', { topic, topics: [...interview.entries.keys()] });
  if (decision !== undefined && !plan.decisions.has(decision)) refuse('research.no-decision', { id: decision });
  if (subtype !== 'adversarial') return;
  if (turn.actor.kind !== 'user') refuse('research.users-challenge');
  if (decision === undefined) refuse('research.nothing-to-challenge');
  if (plan.decisions.get(decision)?.stance === 'rejected') refuse('research.rejected-already', { id: decision });
}

/** Begins a research branch and writes its brief. No answer or decision changes. */
export function openResearch(turn: Turn, interview: Interview, request: Request): void {
  const plan = planOf(turn, interview);
  const { topic, decision, ...asked } = request;
  checkName(asked.name);
  check(turn, interview, request, plan);
  const chosen = [...plan.decisions.values()].filter(({ stance }) => stance === 'chosen').map(({ id, title }) => ({ label: id, text: title }));
  const context = [...settledRows(interview), ...chosen].filter(({ text }) => text !== '').map(({ label, text }) => ({ label, text: clip(text, CONTEXT_BYTES) }));
  const challenged = asked.subtype === 'adversarial' ? plan.decisions.get(decision ?? '') : undefined;
  const place = { branch: interview.branch, stage: currentStage(interview).title, ...(topic && { topic }), ...(decision && { decision }) };
  recordBeside<ResearchEvent>(turn, interview, { type: 'research.opened', data: { ...asked, context, ...place, ...(challenged && { challenged: challengedOf(plan, challenged) }) } });
  if (topic !== undefined && interview.escaped === topic) record(turn, interview, { type: 'topic.escaped', data: {} });
  const view = publish(turn, interview, asked.name);
  announce(turn, 'research.opened', view);
  if (turn.world.reader === 'person') tell(turn, 'research.by-hand', view);
  instruct(turn, 'research.do-it', { ...view, asCommand: turn.actor.kind === 'agent' });
}
