import { parse, type Assignment, type Command as CommandNode, type Redirection, type SyntaxNode, type Word as WordNode, type WordPart } from 'unbash';
import type { Command, Script, Step, Word } from './script.ts';

/** The fields through which a node can hold a command. unbash computes some on first use, so they cannot be enumerated. */
const CHILDREN = [
  ...['name', 'prefix', 'suffix', 'word', 'wordlist', 'clause', 'then', 'elif', 'else', 'items', 'body', 'command', 'commands', 'target', 'parts'],
  ...['value', 'elements', 'operation', 'replacement', 'expression', 'operand', 'operands', 'left', 'right', 'script'],
];
const BRANCHING = ['If', 'For', 'ArithmeticFor', 'While', 'Case', 'Select', 'Function', 'Coproc', 'TestCommand', 'ArithmeticCommand'];
/** Bash would drop these backslashes, but the hosts also send commands for PowerShell and cmd. */
const WINDOWS_PATH = /^[\w.~:$%-]+\\[\w.*-][\w.*$\\-]*$/;

const isLiteral = (part: WordPart): boolean =>
  part.type === 'DoubleQuoted' ? part.parts.every(isLiteral) : part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted';

function wordOf(node: WordNode | Assignment): Word {
  if (node.type === 'Assignment') {
    const { value, literal } = valueOf(node);
    return { value: `${node.name}=${value}`, literal };
  }
  return { value: WINDOWS_PATH.test(node.text) ? node.text : node.value, literal: node.parts?.every(isLiteral) ?? true };
}

const valueOf = ({ value, text }: Assignment): Word => (value.type === 'Word' ? wordOf(value) : { value: text, literal: false });

/** `src/{a,b}.ts` is two words. Only the first list of a word is opened. */
function wordsOf(node: WordNode | Assignment): readonly Word[] {
  const word = wordOf(node);
  const list = node.type === 'Word' ? node.parts?.find(({ type }) => type === 'BraceExpansion')?.text : undefined;
  if (list === undefined || list.includes('{', 1) || word.value.length > 1024) return [word];
  return list.slice(1, -1).split(',').map((item) => ({ value: word.value.replace(list, () => item), literal: false }));
}

function redirected(redirects: readonly Redirection[]): Pick<Command, 'outputs' | 'input'> {
  const outputs: Word[] = [];
  let input: string | undefined;
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') input = redirect.body.text;
    else if (redirect.type === 'HereString') input = redirect.target?.value;
    else if (redirect.target && redirect.operator.includes('>') && redirect.target.parts?.[0]?.type !== 'ProcessSubstitution') {
      if (redirect.operator !== '>&' || !/^\d*-?$/.test(redirect.target.value)) outputs.push(wordOf(redirect.target));
    }
  }
  return input === undefined ? { outputs } : { outputs, input };
}

function commandOf(node: CommandNode, piped: boolean): Command {
  const assigns = [...node.prefix, ...node.args].flatMap((item) => (item.type === 'Assignment' ? [[item.name, valueOf(item)] as const] : []));
  const words = node.name ? [node.name, ...node.args].flatMap(wordsOf) : [];
  return { words, piped, ...redirected(node.redirects), ...(assigns.length > 0 && { assigns }) };
}

/** Reads any script. After a syntax error it keeps what the parser recovered, as a shell runs the lines before the error. */
export function parsedScript(source: string): Script {
  let straight = true;
  const visit = (node: SyntaxNode, steps: Step[], piped = false): void => {
    if (BRANCHING.includes(node.type) || (node.type === 'Script' && node.errors?.length)) straight = false;
    if (node.type === 'Pipeline') return node.commands.forEach((command, at) => visit(command, steps, at > 0));
    const nested = node.type === 'Subshell' || 'script' in node;
    const inner: Step[] = nested ? [] : steps;
    if (nested) steps.push(inner);
    if (node.type === 'Redirected') steps.push({ words: [], piped, ...redirected(node.redirects) });
    for (const field of CHILDREN) {
      const child = (node as unknown as Record<string, SyntaxNode | readonly SyntaxNode[] | string | undefined>)[field];
      if (typeof child === 'object') for (const each of 'type' in child ? [child] : child) visit(each, inner);
    }
    if (node.type === 'Command') steps.push(commandOf(node, piped));
  };
  const steps: Step[] = [];
  try {
    visit(parse(source), steps);
  } catch {
    // Nesting deep enough to overflow the stack: the commands found so far are still judged.
    straight = false;
  }
  return { steps, straight };
}
