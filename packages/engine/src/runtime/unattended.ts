import type { Environment } from './drive.ts';

const isSet = (value: string): boolean => !['', '0', 'false', 'no'].includes(value.toLowerCase());

/** Whether nobody is there. `ASKFIRST_UNATTENDED` overrides `CI` and the host's own signal, which is asked at most once. */
export function unattendedIn(env: Environment, hostSignal: () => boolean): () => boolean {
  const forced = env['ASKFIRST_UNATTENDED'] ?? '';
  let known: boolean | undefined;
  return () => (known ??= forced === '' ? isSet(env['CI'] ?? '') || hostSignal() : isSet(forced));
}
