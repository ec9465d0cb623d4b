import { byAncestry } from '@askfirst/engine/core/log/ancestry';
import { parseLog, type LogName, type LogRecord } from '@askfirst/engine/core/log/record';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryProject, memorySession, type MemoryProject } from '../support/memory.ts';
import { busyArc, reportOf } from '../support/sample-arc.ts';
import { pathsIn, textFrom, unlessRefused, withValue, wrongValue } from './inputs.ts';

const ARC = 'specs/tool-library';
const linesOf = (records: readonly unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const withLog = (project: MemoryProject, log: LogName, records: readonly LogRecord[]) =>
  ({ ...project, files: new Map(project.files), logs: new Map(project.logs).set(log, [...parseLog(linesOf(records), log)]) });

/** A log with one field of one record, or of its data, replaced. Rare types of event are drawn as often as common ones. */
const misshapen = (records: readonly LogRecord[]) =>
  fc.constantFrom(...new Map(records.map(({ type }, at) => [type, at])).values()).chain((at) =>
    fc.tuple(fc.constantFrom(...pathsIn(records[at], 2)), wrongValue).map(([path, value]) => ({ at, type: records[at]!.type, path, value })),
  );

async function useArc(project: MemoryProject) {
  const person = memorySession(project, { host: null });
  for (const line of ['status', 'list', 'log', 'decision list', 'gate list', 'branch list', 'export']) await unlessRefused(() => person.command(...line.split(' ')));
  await unlessRefused(() => reportOf(project));
}

test('any text is read as a log or refused', async () => {
  const text = textFrom('{"v":1,"id":"a","type":"t","at":"","parents":[],"data":{}}', '{"v":2}', '{"v":1}', '{', 'null', '[]', '7', '"', '\n', '\r\n', '\0', '\ufeff', '=======');
  const property = fc.asyncProperty(text, async (log) => {
    for (const record of (await unlessRefused(() => parseLog(log, 'log'))) ?? []) expect(record).toMatchObject({ v: 1, id: 'a' });
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("an arc's log with any field wrong is used or refused", async () => {
  const { project } = await busyArc();
  const records = project.logs.get(ARC)!;
  const property = fc.asyncProperty(misshapen(records), ({ at, path, value }) =>
    unlessRefused(() => useArc(withLog(project, ARC, records.with(at, withValue(records[at]!, path, value))))),
  );
  await fc.assert(property, { seed: 2, numRuns: 150 });
});

test('a refusal names the log and the record', async () => {
  const { project } = await busyArc();
  const records = project.logs.get(ARC)!;
  const person = memorySession(withLog(project, ARC, records.with(0, { ...records[0]!, data: {} })), { host: null });
  await expect(person.command('status', 'tool-library')).rejects.toMatchObject({ problems: [{ id: 'state.misshapen', data: { name: ARC, id: records[0]!.id } }] });
});

test('parents that form cycles or are missing lose no record', async () => {
  const { project } = await busyArc();
  const records = project.logs.get(ARC)!;
  const links = fc.array(fc.tuple(fc.nat(records.length - 1), fc.array(fc.constantFrom('gone', ...records.map(({ id }) => id)), { maxLength: 3 })), { minLength: 1 });
  const property = fc.asyncProperty(links, async (changes) => {
    const tangled = changes.reduce((all, [at, parents]) => all.with(at, { ...all[at]!, parents }), records);
    expect(byAncestry(tangled)).toHaveLength(records.length);
    await useArc(withLog(project, ARC, tangled));
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

test.each(['later.event', 'decision.later', 'gate.later', 'research.later', 'branch.later', 'answer.later', 'constructor'])('an event of the unknown type %s changes nothing', async (type) => {
  const arc = await busyArc();
  const answers = async () => ((await arc.run('status')).json as { answers: unknown }).answers;
  const state = async () => [await answers(), (await arc.run('decision', 'list')).json, (await arc.run('gate', 'list')).json];
  const before = await state();
  arc.log([{ type, data: {} }]);
  expect(await state()).toEqual(before);
  await useArc(arc.project);
});

test("a session's, an interview's, the project's or the memory's log with any field wrong is used or refused", async () => {
  const first = memorySession(memoryProject({ preset: 'zero-doubt' }));
  await first.prompt('Fix the login issue');
  await first.reply('Users get a 401 error', 'Chrome', 'After the March deploy', 'Yes, exactly');
  await first.prompt('interview me about a CRM');
  await first.reply('For the sales team');
  await first.show();
  const { project } = first;
  const fault = fc.constantFrom(...project.logs.keys()).chain((log) => fc.tuple(fc.constant(log), misshapen(project.logs.get(log)!)));
  const property = fc.asyncProperty(fault, ([log, { at, path, value }]) =>
    unlessRefused(async () => {
      const records = project.logs.get(log)!;
      const chat = memorySession(withLog(project, log, records.with(at, withValue(records[at]!, path, value))));
      await chat.prompt('1');
      await chat.write('a.ts');
      await chat.prompt('skip interview');
      await chat.prompt('Fix the login issue');
    }).then(() => undefined),
  );
  await fc.assert(property, { seed: 4, numRuns: 200 });
});
