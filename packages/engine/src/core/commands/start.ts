import { advance } from '../interview/advance.ts';
import { definitionOf } from '../interview/definitions.ts';
import { openInterview } from '../interview/logbook.ts';
import { checkName, isNameTaken } from '../interview/names.ts';
import { open } from '../interview/open.ts';
import { instruct, type Turn } from '../turn.ts';
import { textOption, type Call } from './call.ts';
import { refuse } from './target.ts';

export async function start(turn: Turn, call: Call): Promise<void> {
  const [kind, name] = call.args;
  if (turn.session.off) refuse('command.off');
  const definition = definitionOf(turn.rulebook, kind ?? turn.rulebook.preset.interview);
  const current = turn.world.host && openInterview(turn);
  const quick = call.options['quick'] === true;
  // Starting another would pause this one and lift its hold, which is the user's to do.
  if (current && (current.definition.id === definition.id || (current.definition.hold && (quick || !definition.hold)))) {
    instruct(turn, 'agent.already-open', { name: current.name });
    return advance(turn, current);
  }
  if (name !== undefined && isNameTaken(turn, checkName(name)) && !definition.notes) refuse('command.name-taken', { name });
  const heard = turn.session.hinted ?? (current?.requestBy === 'user' ? current.request : undefined);
  const given = textOption(call, 'request');
  const usesHeard = heard !== undefined && (given === undefined || heard.includes(given));
  const requestBy = usesHeard || turn.actor.kind === 'user' ? 'user' : 'agent';
  await open(turn, { definition, name, quick, request: usesHeard ? heard : (given ?? ''), requestBy });
}
