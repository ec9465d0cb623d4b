export type Shell = 'posix' | 'bash' | 'powershell';

/** No argument can hold a NUL, and with the others Claude Code 2.1.358 no longer counts the command as read-only in plan mode. */
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x08\x0e-\x1f\x7f\u200b]|[^\S\n\t ]/g;

/** Text as one literal word of a POSIX shell. */
export const posixWord = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** A shell command that prints `text` and does nothing else, whatever the text holds. */
export function printCommand(text: string, shell: Shell): string {
  const printable = text.replace(/\r\n?/g, '\n').replace(UNPRINTABLE, ' ');
  // PowerShell ends a string at a curly quote too.
  if (shell === 'powershell') return `Write-Output '${printable.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
  // Gemini CLI 0.72.0 raises a dialog for `printf` but not for `echo`. Bash leaves backslashes alone, and a space keeps a dash from being a flag.
  if (shell === 'bash') return `echo ${posixWord(printable.startsWith('-') ? ` ${printable}` : printable)}`;
  // `echo` would read a leading dash as a flag and, in zsh and dash, expand backslashes.
  return `printf '%s\\n' ${posixWord(printable)}`;
}
