#!/usr/bin/env node
import '../packages/compiler/dist/js/cli.js';
