import { agendaFor } from '../gate/agenda.ts';
import { decideGate } from '../gate/decide.ts';
import type { GateDecision, GateInput } from '../gate/gate.ts';
import { meaningsIn } from '../text/phrases.ts';
import { clip } from '../text/plain.ts';
import { append, instruct, noteInSession, type Turn } from '../turn.ts';
import { definitionOf, findDefinition } from './definitions.ts';
import { historyFacts, type ProjectEvent } from './history.ts';
import { isName } from './names.ts';
import { open, type Request } from './open.ts';

/** How much of a request the logs keep. */
const REQUEST_BYTES = 8000;

async function hint(turn: Turn, request: string, decision: GateDecision): Promise<void> {
  const { topics, budget, lacks } = await agendaFor(turn.rulebook, decision.facts);
  const rules = decision.triggers.map(({ id }) => id);
  const labels = topics.slice(0, budget).map((id) => turn.rulebook.topics[id]?.label.toLowerCase() ?? id);
  if (turn.world.unattended()) return instruct(turn, 'gate.hint-unattended', { labels });
  noteInSession(turn, { type: 'session.hinted', data: { request, rules } });
  instruct(turn, 'gate.hint', { rule: rules[0], labels, lacks, budget, size: decision.size });
}

/** `/askfirst KIND NAME` starts an interview by name. In "/askfirst design a login page", the kind's name is only a verb. */
function called({ rulebook }: Turn, prompt: string): Pick<Request, 'request'> & Partial<Request> {
  const call = /^[/$]askfirst(?::askfirst)?(?=\s|$)/.exec(prompt);
  if (!call) return { request: prompt };
  const [word = '', ...rest] = prompt.slice(call[0].length).trim().split(/\s+/).filter((part) => part !== '--quick');
  const definition = findDefinition(rulebook, word);
  const quick = /\s--quick$/.test(prompt);
  if (definition?.notes && rest.length === 1 && isName(rest[0] ?? '')) return { definition, name: rest[0], request: '', quick };
  const isVerb = rest.length > 0 && meaningsIn(rulebook.phrases, word).some((meaning) => meaning.startsWith('verb-'));
  return definition && !isVerb ? { definition, request: rest.join(' '), quick } : { request: [word, ...rest].join(' '), quick };
}

/** Acts on a prompt that the gate would not let pass on its words alone, now with the project's history as well. */
export async function actOnGate(turn: Turn, input: GateInput): Promise<void> {
  const skill = turn.rulebook.preset.interview;
  const decision = await decideGate(turn.rulebook, { ...input, facts: await historyFacts(turn, skill, input.prompt) });
  const { outcome, bypass, triggers } = decision;
  const asked = triggers.find(({ event }) => event.params.cause === 'asked');
  if (turn.world.config.mode === 'manual' && !asked) return;
  if (bypass?.event.params.log) append<ProjectEvent>(turn, 'project', { type: 'gate.bypassed', data: { rule: bypass.id, reason: bypass.event.params.reason, skill } });

  const request = clip(input.prompt, REQUEST_BYTES);
  if (outcome === 'hint') await hint(turn, request, decision);
  if (outcome === 'interview') {
    const rules = asked ? [asked] : triggers.filter(({ event }) => event.type === 'interview');
    await open(turn, { definition: definitionOf(turn.rulebook, skill), ...called(turn, request), requestBy: 'user', rules });
  }
}
