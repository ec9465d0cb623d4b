import { advance } from '../interview/advance.ts';
import { openInterview } from '../interview/logbook.ts';
import { checkName, isNameTaken } from '../interview/names.ts';
import { definitionOf, open } from '../interview/open.ts';
import { instruct, type Turn } from '../turn.ts';
import { textOption, type Call } from './call.ts';
import { refuse } from './target.ts';

export async function start(turn: Turn, call: Call): Promise<void> {
  const [kind, name] = call.args;
  if (turn.session.off) refuse('command.off');
  const definition = definitionOf(turn, kind ?? turn.rulebook.preset.interview);
  const current = turn.world.host && openInterview(turn);
  // Starting another would pause this one and lift its hold, which is the user's to do.
  if (current && (current.definition.id === definition.id || (current.definition.hold && !definition.hold))) {
    instruct(turn, 'agent.already-open', { name: current.name });
    return advance(turn, current);
  }
  if (name !== undefined && isNameTaken(turn, checkName(name))) refuse('command.name-taken', { name });
  const heard = turn.session.hinted ?? (current?.requestBy === 'user' ? current.request : undefined);
  const given = textOption(call, 'request');
  const usesHeard = heard !== undefined && (given === undefined || heard.includes(given));
  const requestBy = usesHeard || turn.actor.kind === 'user' ? 'user' : 'agent';
  await open(turn, { definition, name, request: usesHeard ? heard : (given ?? ''), requestBy });
}
