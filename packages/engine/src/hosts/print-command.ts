export type Shell = 'posix' | 'powershell';

/** A shell command that prints `text` and does nothing else, whatever the text holds. */
export function printCommand(text: string, shell: Shell): string {
  // No argument of a process can hold a NUL.
  const printable = text.replaceAll('\0', '');
  // PowerShell ends a string at a curly quote too.
  if (shell === 'powershell') return `Write-Output '${printable.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
  // `echo` would read a leading dash as a flag and, in zsh and dash, expand backslashes.
  return `printf '%s\\n' '${printable.replaceAll("'", "'\\''")}'`;
}
