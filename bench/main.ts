// Prints each case's CPU time as a multiple of an empty Node process. Arguments pick cases by a part of their name.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { MERGE_CASE, mergeGrowth } from './arc-cases.ts';
import { hookCases } from './hook-cases.ts';
import { compare, memoryOf, type Subject } from './measure.ts';
import { specCases } from './spec-cases.ts';

const RUNS = 41;
const wanted = process.argv.slice(2);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'askfirst-bench-')));

try {
  writeFileSync(join(scratch, 'empty.cjs'), '');
  const empty: Subject = { argv: [process.execPath, 'empty.cjs'], cwd: scratch, env: { PATH: '/usr/bin:/bin' } };
  const emptyMemory = memoryOf(empty, scratch);
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}; the empty process peaks at ${emptyMemory.toFixed(0)} MB\n`);
  console.log('| Case | CPU | Target | CPU time | Peak memory |\n| --- | --- | --- | --- | --- |');
  for (const { name, target, runs = RUNS, subject } of [...hookCases(scratch), ...specCases(scratch)]) {
    if (wanted.length > 0 && !wanted.some((part) => name.includes(part))) continue;
    const measured = subject();
    const { ratio, cpu } = compare(measured, empty, runs);
    const goal = target === undefined ? '' : `${target}x${ratio > target ? ' (missed)' : ''}`;
    console.log(`| ${name} | ${ratio.toFixed(2)}x | ${goal} | ${cpu.toFixed(0)} ms | ${(memoryOf(measured, scratch) / emptyMemory).toFixed(2)}x |`);
  }
  if (wanted.length === 0 || wanted.some((part) => MERGE_CASE.includes(part))) console.log(`\n${await mergeGrowth()}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
