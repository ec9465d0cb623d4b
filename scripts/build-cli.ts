// Bundles the command line and the library into packages/compiler/dist/js, and precompiles their messages beside it.
import { readFileSync } from 'node:fs';
import { messageGroups, messageModule, PREBUILT_MESSAGES } from '@askfirst/compiler/render/precompile';
import { build, type OutputOptions } from 'rolldown';
import { replaceFolder } from './replace-folder.ts';

/** Every command loads these, and one file starts much faster than the many that they come as. */
const ALWAYS_LOADED = /^(?:commander|handlebars\/runtime\.js)$/;

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as { dependencies: Record<string, string> };
const isDependency = (path: string): boolean => Object.keys(dependencies).some((name) => `${path}/`.startsWith(`${name}/`));

async function bundle(name: string, entry: string, external: (path: string) => boolean, output: OutputOptions): Promise<readonly (readonly [string, string])[]> {
  const built = await build({ input: { [name]: `packages/compiler/src/${entry}` }, platform: 'node', write: false, checks: { ineffectiveDynamicImport: false }, external, output });
  return built.output.flatMap((file) => (file.type === 'chunk' ? [[file.fileName, file.code] as const] : []));
}

// CommonJS starts fastest, and is split at each dynamic import, so that a command loads only its own code.
const cli = await bundle('cli', 'cli/main.ts', (path) => isDependency(path) && !ALWAYS_LOADED.test(path), {
  ...{ format: 'cjs', strict: true, dynamicImportInCjs: false, entryFileNames: '[name].cjs', chunkFileNames: '[name].cjs' },
  minify: { mangle: false },
});
replaceFolder('packages/compiler/dist/js', new Map([...cli, ...(await bundle('index', 'index.ts', isDependency, { format: 'esm', chunkFileNames: '[name].js' }))]));
replaceFolder(PREBUILT_MESSAGES, new Map(messageGroups().map((group) => [`${group}.cjs`, messageModule(group)])));
