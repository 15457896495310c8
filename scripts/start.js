import { makeReady } from './ready.js';

makeReady();
// npm runs scripts in the checkout, but a relative --data means where the command was typed.
process.chdir(process.env.INIT_CWD ?? '.');
process.argv.splice(2, 0, 'serve');
await import('../bin/parapet.js');
