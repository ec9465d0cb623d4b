#!/usr/bin/env node
import '../packages/compiler/dist/cli.js';
