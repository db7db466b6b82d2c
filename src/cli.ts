#!/usr/bin/env node
import { runProgram } from './terminal/program.ts';
import { runMain } from './terminal/session.ts';

await runMain(() => runProgram(process.argv.slice(2)));
