// Builds the package before npm packs it or installs it from git. npm keeps stdout for its own output.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/nx')) run('node scripts/ensure-install.js');
run('nx run compiler:build');
