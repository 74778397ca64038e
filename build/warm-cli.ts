// Runs one command of the built command line, and saves the bytecode of all that it used.
import { resolve } from 'node:path';
import { Chunks } from '../main/cli/chunks';

const chunks = new Chunks(resolve('dist/cli'));
process.on('exit', () => chunks.saveBytecode());
chunks.require('./main.cjs');
