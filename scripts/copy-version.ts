// Changesets cannot version the root package, which owns the bin, so the root takes the compiler's version.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const { version } = JSON.parse(readFileSync('packages/compiler/package.json', 'utf8')) as { version: string };
execSync(`npm version ${version} --no-git-tag-version --allow-same-version --ignore-scripts`, { stdio: 'inherit' });
