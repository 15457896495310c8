import { createProgram } from './cli/program';

// No top-level await: the chunks that load on demand import from this one, and would wait for ever.
void createProgram().parseAsync();
