import { agendaFor } from '../gate/agenda.ts';
import { decideGate } from '../gate/decide.ts';
import type { GateDecision, GateInput } from '../gate/gate.ts';
import { clip } from '../text/plain.ts';
import { append, instruct, noteInSession, type Turn } from '../turn.ts';
import { historyFacts, type ProjectEvent } from './history.ts';
import { definitionOf, open } from './open.ts';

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
    await open(turn, { definition: definitionOf(turn, skill), request, requestBy: 'user', rules });
  }
}
