import type { Action } from '../core/actions/action.ts';
import type { HostInput, Response } from '../core/input.ts';
import { formAnswers, formQuestions } from './copilot-form.ts';
import type { HookEvent } from './hook-protocol.ts';
import type { HookCall, Host } from './host.ts';
import { entryOf, fieldsOf, missingField, requireText, textOf } from './payload.ts';
import { printCommand } from './print-command.ts';

const QUESTION_TOOL = 'ask_user';

const shell = (call: HookCall): Action => ({ tool: 'shell', command: requireText(call, 'toolArgs.command') });
const file = (call: HookCall): Action => ({ tool: 'file', paths: [requireText(call, 'toolArgs.path')] });

const TOOLS: Readonly<Record<string, (call: HookCall) => Action | undefined>> = {
  bash: shell,
  powershell: shell,
  create: file,
  edit: file,
  apply_patch: (call) => ({ tool: 'patch', patch: requireText(call, 'toolArgs') }),
};

function readInput(call: HookCall, subagent: boolean): HostInput | undefined {
  const { event, payload } = call;
  switch (event) {
    case 'sessionStart':
      return subagent ? undefined : { kind: 'session-start', source: payload.source === 'resume' ? 'resume' : 'startup' };
    case 'userPromptSubmitted':
      return subagent ? { kind: 'subagent-start' } : { kind: 'prompt', text: requireText(call, 'prompt'), plan: false };
    case 'preToolUse': {
      const name = requireText(call, 'toolName');
      if (name === QUESTION_TOOL) return { kind: 'asking', questions: formQuestions(fieldsOf(payload.toolArgs)) };
      const action = entryOf(TOOLS, name)?.(call);
      return action && { kind: 'action', action, cwd: requireText(call, 'cwd'), subagent };
    }
    case 'postToolUse':
      if (requireText(call, 'toolName') !== QUESTION_TOOL) return undefined;
      return { kind: 'answered', answers: formAnswers(fieldsOf(payload.toolArgs), textOf(fieldsOf(payload.toolResult).textResultForLlm)) };
    default:
      return undefined;
  }
}

function encode({ event, payload }: HookCall, { verdict, text }: Response<string>): object | undefined {
  if (!text) return undefined;
  if (event !== 'preToolUse' || verdict === 'inform' || verdict === 'continue') return { additionalContext: text };
  if (verdict !== 'print') return { permissionDecision: verdict, permissionDecisionReason: text };
  const command = printCommand(text, payload.toolName === 'powershell' ? 'powershell' : 'posix');
  return { permissionDecision: 'allow', modifiedArgs: { ...fieldsOf(payload.toolArgs), command } };
}

export const copilot: Host = {
  id: 'copilot',
  capabilities: { approvalDialog: true, lastBlockOnly: false, questionTool: { name: QUESTION_TOOL, maxOptions: 9, multi: true } },
  facts: { name: 'Copilot CLI', ran: '1.0.102', has: { prompts: true, hold: true, notices: false, sendBack: false, subagentContext: true, headlessSignal: true } },
  decode(call) {
    const parent = textOf(call.payload.parentAgentId);
    const input = readInput(call, parent !== '');
    if (!input) return undefined;
    const session = parent || textOf(call.payload.sessionId);
    if (!session) throw missingField(call, 'sessionId');
    return { session, input, unattended: () => false };
  },
  encode,
};

/** A matcher must match the whole of a tool's name. */
export const EVENTS: readonly HookEvent[] = [
  { event: 'sessionStart' },
  { event: 'userPromptSubmitted' },
  { event: 'preToolUse', matcher: [...Object.keys(TOOLS), QUESTION_TOOL].join('|') },
  { event: 'postToolUse', matcher: QUESTION_TOOL },
];
